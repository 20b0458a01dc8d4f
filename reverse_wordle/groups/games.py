"""Which game a call is about."""

from harvest.games import ENGLISH, Game, game_named


def game_of(game: object, group: object = None) -> Game:
    """The one that was asked for, or else the group's, or else English. A group plays one game."""
    asked = None if game is None else game_named(game)
    if group is None:
        return asked or ENGLISH
    from harvest.archive.store import open_archive
    from reverse_wordle.groups.names import check_game, checked_name
    from reverse_wordle.system.paths import archive_file

    with open_archive(archive_file()) as archive:
        stored = archive.group(checked_name(group, "group"))
    if stored and asked:
        check_game(stored, asked)
    return asked or (stored.game if stored else ENGLISH)
