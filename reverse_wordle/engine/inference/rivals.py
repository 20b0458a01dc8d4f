"""What the grids say for one word against another, in a form that anyone can check by hand."""

from collections import Counter, defaultdict
from typing import NamedTuple

import numpy as np

from harvest.share import WIN, Share
from reverse_wordle.engine.game.patterns import PATTERN, PATTERNS, ROW, WON
from reverse_wordle.engine.game.scoring import score
from reverse_wordle.engine.inference.boards import Boards
from reverse_wordle.engine.inference.calibration import power_of
from reverse_wordle.engine.inference.day import KnownDay
from reverse_wordle.engine.inference.likelihood import Posterior
from reverse_wordle.engine.inference.mixture import Ratios, running_log_likelihoods
from reverse_wordle.engine.inference.shortlist import likelihood_ratios
from reverse_wordle.engine.kernels.arrays import Floats, Ints
from reverse_wordle.engine.model.players import usual_words
from reverse_wordle.report.display import rounded
from reverse_wordle.report.facts import WORTH_SAYING, Cause, Contrast, Duel, Grounds, IgnoredClue, Weighing
from reverse_wordle.report.story import Testimony

_DECISIVE = 1000.0  # to 1, for a row that no guess gives; it may still be a slip or a fake
_HABIT = 10.0  # to 1, for a usual opener; people do stray from it
_RARER = 4  # times less often typed, for a word that is called rarer
_EVERYDAY = 4.2  # on the Zipf scale; nobody would call such a word rare, however seldom it is typed
_EXPLAINED = 1.5  # counts of words are given as the cause only if they explain the odds within this factor
_EXAMPLES, _MOST_LISTED = 2, 60
_PARTICLES, _FEWEST_PARTICLES = 2000, 16  # over all grids, and for each
_MOST_EXPLAINED, _ROUGH_PARTICLES = 15, 200  # the other grids of a crowd get rough words and no reason
_UNEXPLAINED = 3  # the factor by which a grid's odds may exceed those of its contrasts
_MOST_CONTRASTS = 3  # in one reason
_MOST_UNSAMPLED = 30  # grids with an impossible row, beyond those that the verdict rests on


def contrasts_of(boards: Boards, place: int, word: int, rival: int) -> list[Contrast]:
    """The rows of a grid that speak for `word`, the most telling first."""
    rows = boards.known.shares[place].rows
    last_turns = {row: turn for turn, row in enumerate(rows)}
    turns = [turn for turn in {0, *last_turns.values()} if rows[turn] != WIN]
    found = filter(None, (_contrast(boards, place, turn, word, rival) for turn in turns))
    best = {each.row: each for each in sorted(found, key=lambda each: each.strength)}
    return sorted(best.values(), key=lambda each: -each.strength)


class _Side(NamedTuple):
    """The words that give a row under one answer, the most usual first."""

    words: Ints
    weights: Floats


def _contrast(boards: Boards, place: int, turn: int, word: int, rival: int) -> Contrast | None:
    rows, spelt = boards.known.shares[place].rows, boards.words.words
    row = rows[turn]
    repeats = rows[:turn].count(row)
    ours, theirs = (_Side(*boards.giving(row, each, turn)) for each in (word, rival))
    opener = boards.usual_opener(place) if turn == 0 else None
    if len(ours.words) <= repeats or (opener is not None and opener in theirs.words):
        return None
    # A row that came before has used up the most usual word.
    odds = min(ours.weights[repeats:].sum() / max(theirs.weights[repeats:].sum(), 1e-30), _DECISIVE)
    cause: Cause
    if opener is not None and opener in ours.words and len(theirs.words):
        odds = max(odds, _HABIT)
        first = opener
        cause, examples = "opener", [opener]
    elif odds >= WORTH_SAYING:
        first = boards.words.index.get(boards.board(place, word).rows[turn][0].word, int(ours.words[0]))
        cause, examples = _plainest_cause(boards, ours, theirs, first, repeats, odds)
    else:
        return None
    listed = [first, *(each for each in ours.words[:_MOST_LISTED] if each != first)]
    return Contrast(
        grid_name=boards.grid_name(place),
        row=row,
        repeats=repeats,
        word=spelt[word],
        rival=spelt[rival],
        odds=odds,
        cause=cause,
        examples=tuple(spelt[at] for at in examples),
        rival_row=score(spelt[first], spelt[rival]),
        count=len(ours.words),
        rival_count=len(theirs.words),
        all_words=tuple(spelt[at] for at in listed[:_MOST_LISTED]),
        all_rival_words=tuple(spelt[at] for at in theirs.words[:_MOST_LISTED]),
    )


def _plainest_cause(
    boards: Boards, ours: _Side, theirs: _Side, on_board: int, repeats: int, odds: float
) -> tuple[Cause, list[int]]:
    """With examples of words that give the row under our word alone."""
    is_ours_alone = ~np.isin(ours.words, theirs.words)
    needed = theirs.words[repeats:]
    is_more_usual = is_ours_alone & (ours.weights >= _RARER * theirs.weights[repeats:].max(initial=0))
    is_rarer = (
        is_more_usual.any()
        and on_board not in ours.words[is_ours_alone & ~is_more_usual]
        and boards.words.commonness[needed[:1]].max(initial=0) < _EVERYDAY
    )
    fitting = ours.words[is_more_usual if is_rarer else is_ours_alone].tolist()
    # The word on the grid's board comes first, so that a reader finds it there.
    examples = sorted(fitting, key=lambda each: each != on_board)[:_EXAMPLES]
    if not len(needed):
        return "used up" if len(theirs.words) else "no word", examples
    if is_rarer:
        return "rarer", examples
    is_fewer = len(ours.words) >= max(odds / _EXPLAINED, 2) * len(theirs.words)
    return "fewer" if is_fewer else "less typed", examples


def duel_of(boards: Boards, posterior: Posterior | None, ours: int, rival: int) -> Duel:
    """Without a posterior, as for the eliminator, only impossible rows speak."""
    shares, spelt = boards.known.shares, boards.words.words
    against = [
        [row for row in boards.impossible_rows(place, rival) if boards.possible[PATTERN[row], ours]]
        for place in range(len(shares))
    ]
    posted = Counter(row for rows in against for row in set(rows))
    first_with: dict[str, tuple[str, bool]] = {}
    for place, rows in enumerate(against):
        for row in rows:
            first_with.setdefault(row, (boards.grid_name(place), bool(shares[place].player)))
    ratios, weighing = _weighed(boards, posterior, ours, rival) if posterior else ({}, None)
    unsampled = [place for place in range(len(shares)) if place not in ratios]
    if len(unsampled) > _MOST_UNSAMPLED:
        unsampled = [place for place in unsampled if against[place]][:_MOST_UNSAMPLED]
    ratios = dict(sorted((ratios | dict.fromkeys(unsampled, 1.0)).items()))
    explained = sorted(ratios, key=lambda place: -abs(np.log(ratios[place])))[:_MOST_EXPLAINED]
    grids = []
    for place, ratio in ratios.items():
        if place in explained:
            words, rival_words = (boards.board(place, word).words for word in (ours, rival))
            grounds = _grounds(boards, place, ratio, ours, rival)
        else:
            words, rival_words = (
                boards.new_board(place, word, _ROUGH_PARTICLES).words for word in (ours, rival)
            )
            grounds = None
        share, name = shares[place], boards.grid_name(place)
        impossible = max(against[place], key=posted.__getitem__, default=None)
        grids.append(
            (Testimony(share.player, share.rows, ratio, words, rival_words, impossible, name), grounds)
        )
    return Duel(spelt[ours], spelt[rival], grids, posted, first_with, weighing)


def _weighed(
    boards: Boards, posterior: Posterior, ours: int, rival: int
) -> tuple[dict[int, float], Weighing]:
    """With each grid's ratio, by its place. Those and the prior's multiply to the odds of the two words."""
    known = boards.known
    logs = _log_ratios(known, posterior, ours, rival)
    places = defaultdict[Share, list[int]](list)
    for place, share in reversed(list(enumerate(known.shares))):
        places[share].append(place)
    pairs = zip(posterior.evidence.shares, logs, strict=True)
    ratios = {places[share].pop(): _ratio(log) for share, log in pairs}
    prior = known.estimator.prior(known.day)
    if rival in posterior.words:
        probability = posterior.probability_of(rival)
    else:
        probability = posterior.probabilities[0] * np.exp(prior[rival] - prior[ours] - logs.sum())
    was_answer = known.estimator.was_answer(known.day)
    return ratios, Weighing(
        confidence=float(posterior.probabilities[0]),
        probability=rounded(min(probability, 1)),
        prior_ratio=_ratio(prior[ours] - prior[rival]) if np.isfinite(prior[rival]) else None,
        are_both_played=bool(posterior.crowds) and rival in posterior.words,
        used_before={boards.words.words[word] for word in (ours, rival) if was_answer[word]},
        settling=_settling_row(boards, ours, rival),
    )


def _log_ratios(known: KnownDay, posterior: Posterior, ours: int, rival: int) -> Floats:
    """What each grid of the evidence adds to the log odds, after calibration."""
    evidence, shortlist, findings = posterior.examined
    parameters = known.estimator.parameters

    def ratios_of(word: int) -> Ratios:
        if word in shortlist.words:
            return shortlist.ratios.of(np.flatnonzero(shortlist.words == word))
        size = max(_PARTICLES // max(len(evidence.shares), 8), _FEWEST_PARTICLES)
        return likelihood_ratios(known.estimator, evidence, known.day, np.array([word]), size)

    first, second = (
        running_log_likelihoods(ratios_of(word), parameters.mixture)[0] for word in (ours, rival)
    )
    return np.asarray(
        power_of(findings.features, parameters.calibration) * np.diff(first - second, prepend=0)
    )


def _ratio(log: float) -> float:
    return float(f"{np.exp(log):.5g}")


def _settling_row(boards: Boards, ours: int, rival: int) -> tuple[str, str] | None:
    """The row that people would most likely get under one word and cannot under the other, with that word."""
    usual = usual_words(boards.words, boards.known.estimator.parameters, False).later
    found = []
    for one, other in (ours, rival), (rival, ours):
        weights = np.bincount(boards.rows_against(one), usual, PATTERNS) * ~boards.possible[:, other]
        weights[WON] = 0
        found.append((weights.max(), ROW[int(weights.argmax())], one))
    weight, row, word = max(found)
    return (row, boards.words.words[word]) if weight else None


def _grounds(boards: Boards, place: int, ratio: float, ours: int, rival: int) -> Grounds | None:
    """As many of the grid's contrasts as it takes to account for its odds, and then the game as a whole."""
    odds = max(ratio, 1 / ratio)
    if odds < WORTH_SAYING:
        return None
    likely, unlikely = (ours, rival) if ratio > 1 else (rival, ours)
    word, other = boards.words.words[likely], boards.words.words[unlikely]
    contrasts, unexplained = [], odds
    for contrast in contrasts_of(boards, place, likely, unlikely)[:_MOST_CONTRASTS]:
        if unexplained >= WORTH_SAYING:
            contrasts.append(contrast)
            unexplained /= contrast.strength
    lacks_game, clue = False, None
    if unexplained >= WORTH_SAYING:
        good, bad = (boards.board(place, each).words for each in (likely, unlikely))
        lacks_game = not bad
        if good and bad and not _ignored_clue(good, word):
            clue = _ignored_clue(bad, other)
    if lacks_game or clue:
        unexplained /= 2
    elif not contrasts:
        return None
    # A figure that the words cannot account for would only ask to be believed.
    return Grounds(word, other, odds if unexplained <= _UNEXPLAINED else None, contrasts, lacks_game, clue)


def _ignored_clue(words: tuple[str, ...], answer: str) -> IgnoredClue | None:
    """The first word of a game that goes against an earlier row."""
    for turn, word in enumerate(words[:-1] if words[-1] == answer else words):
        for earlier in words[:turn]:
            for at, (letter, mark) in enumerate(zip(earlier, score(earlier, answer), strict=True)):
                is_grey = letter not in answer
                if (is_grey and letter in word) or (mark == "y" and word[at] == letter):
                    return IgnoredClue(word, score(word, answer), letter, is_grey)
    return None
