"""Why our word and not another: what rules the other out, or what each grid says between the two."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from harvest.share import Share, squares
from harvest.tabular import counted
from reverse_wordle.engine.game.patterns import PATTERN, PATTERNS, ROW, WON
from reverse_wordle.engine.inference.boards import Boards
from reverse_wordle.engine.inference.calibration import power_of
from reverse_wordle.engine.inference.day import KnownDay
from reverse_wordle.engine.inference.likelihood import Posterior
from reverse_wordle.engine.inference.mixture import Ratios, running_log_likelihoods
from reverse_wordle.engine.inference.shortlist import likelihood_ratios
from reverse_wordle.engine.kernels.arrays import Floats
from reverse_wordle.engine.model.history import UNUSED
from reverse_wordle.engine.model.players import usual_words
from reverse_wordle.report.display import percent, rounded
from reverse_wordle.report.story import Testimony, Why, Words

_NEAR_TIE = 4  # to 1
_WORTH_SAYING = 1.5  # to 1, for one grid or for the prior
_PARTICLES, _FEWEST_PARTICLES = 2000, 16  # over all grids, and for each
_RARER = 10  # times less often typed, for a word that is called unusual
_MOST_UNSAMPLED = 30  # grids with an impossible row, beyond those that the verdict rests on


def why_not(known: KnownDay, posterior: Posterior | None, ours: int, rival: int) -> Why:
    """Without a posterior, as for the eliminator, only impossible rows speak."""
    boards, shares = Boards(known), known.shares
    against = [
        [row for row in boards.impossible_rows(place, rival) if boards.possible[PATTERN[row], ours]]
        for place in range(len(shares))
    ]
    posted = Counter(row for rows in against for row in set(rows))
    ratios, prior_ratio, probability = _odds(known, posterior, ours, rival) if posterior else ({}, None, None)
    others = [place for place in range(len(shares)) if place not in ratios]
    others.sort(key=lambda place: not against[place])
    places = sorted(
        [
            *ratios,
            *(
                others
                if len(others) <= _MOST_UNSAMPLED
                else filter(against.__getitem__, others[:_MOST_UNSAMPLED])
            ),
        ]
    )
    grids = []
    for place in places:
        ratio, games = ratios.get(place, 1.0), [boards.likeliest_game(place, word) for word in (ours, rival)]
        row = max(against[place], key=posted.__getitem__, default=None)
        reason = _reason(boards, place, ratio, (ours, rival), games)
        grids.append(
            Testimony(shares[place].player, shares[place].rows, ratio, games[0], games[1], row, reason)
        )
    sentences = list(_ruled_out(boards, posted, against, rival))
    if posterior:
        sentences += _weighed(
            boards, posterior, (ours, rival), probability or 0.0, prior_ratio, bool(sentences)
        )
    elif not sentences:
        sentences.append(f"No posted row rules out {boards.name(rival)} and spares {boards.name(ours)}.")
    return Why(
        boards.words.words[rival], boards.words.words[ours], probability, prior_ratio, sentences, grids
    )


def _odds(
    known: KnownDay, posterior: Posterior, ours: int, rival: int
) -> tuple[dict[int, float], float | None, float]:
    """Ratios by the shares' places and of the prior, which multiply to the odds; and the rival's chance."""
    estimator, (evidence, shortlist, findings) = known.estimator, posterior.examined

    def ratios_of(word: int) -> Ratios:
        if len(listed := np.flatnonzero(shortlist.words == word)):
            return shortlist.ratios.of(listed)
        size = max(_PARTICLES // max(len(evidence.shares), 8), _FEWEST_PARTICLES)
        return likelihood_ratios(estimator, evidence, known.day, np.array([word]), size)

    mixture, prior = estimator.parameters.mixture, estimator.prior(known.day)
    first, second = (running_log_likelihoods(ratios_of(word), mixture)[0] for word in (ours, rival))
    logs: Floats = power_of(findings.features, estimator.parameters.calibration) * np.diff(
        first - second, prepend=0
    )
    places = defaultdict[Share, list[int]](list)
    for place, share in reversed(list(enumerate(known.shares))):
        places[share].append(place)
    ratios = {
        places[share].pop(): _figure(np.exp(log)) for share, log in zip(evidence.shares, logs, strict=True)
    }
    stated = posterior.probabilities[posterior.words == rival]
    chance = (
        stated[0]
        if len(stated)
        else posterior.probabilities[0] * np.exp(prior[rival] - prior[ours] - logs.sum())
    )
    return (
        ratios,
        _figure(np.exp(prior[ours] - prior[rival])) if np.isfinite(prior[rival]) else None,
        rounded(min(chance, 1)),
    )


def _figure(ratio: float) -> float:
    return float(f"{ratio:.5g}")


def _to_one(ratio: float) -> str:
    return f"{ratio:.1f} to 1" if ratio < 10 else f"{float(f'{ratio:.2g}'):,.0f} to 1"


def _ruled_out(boards: Boards, posted: Counter[str], against: list[list[str]], rival: int) -> Iterator[str]:
    for row, count in posted.most_common(1):
        players = [
            share.player for share, rows in zip(boards.known.shares, against, strict=True) if row in rows
        ]
        who = (players[0] or "Somebody") if count == 1 else f"{count:,} people"
        yield f"{who} posted {squares(row)}, which {boards.no_guess} gives against {boards.name(rival)}."
    if len(posted) > 1:
        yield f"The same goes for {counted(len(posted) - 1, 'other row')}."


def _weighed(
    boards: Boards,
    posterior: Posterior,
    pair: tuple[int, int],
    chance: float,
    prior_ratio: float | None,
    is_ruled_out: bool,
) -> Iterator[str]:
    (first, second), known, best = map(boards.name, pair), boards.known, float(posterior.probabilities[0])
    if prior_ratio is None:
        yield f"Your own guesses rule out {second}."
        return
    if posterior.crowds and pair[1] in posterior.words:
        yield f"Both were played: some of these people had {first}, and others {second}."
        return
    is_tied = best < _NEAR_TIE * chance
    chances = f"{first} has {percent(best)}, and {second} {percent(chance)}."
    yield f"It is a near tie: {chances}" if is_tied else chances
    if not is_ruled_out and max(prior_ratio, 1 / prior_ratio) >= _WORTH_SAYING:
        likelier, other = pair if prior_ratio > 1 else pair[::-1]
        history = known.estimator.history
        was_used = history and known.day is not None and history.before(known.day)[other] != UNUSED
        cause = "was an answer before" if was_used else "is a less likely choice of answer"
        odds = _to_one(max(prior_ratio, 1 / prior_ratio))
        yield f"Before any grid it was {odds} for {boards.name(likelier)}, as {boards.name(other)} {cause}."
    if is_tied:
        yield _what_would_settle(boards, *pair)


def _what_would_settle(boards: Boards, ours: int, rival: int) -> str:
    """The row that people would most likely get under one word, and cannot under the other."""
    usual, found = usual_words(boards.words, boards.known.estimator.parameters, False).later, []
    for one, other in (ours, rival), (rival, ours):
        weights = np.bincount(boards.rows_against(one), usual, PATTERNS) * ~boards.possible[:, other]
        weights[WON] = 0
        found.append((weights.max(), ROW[int(weights.argmax())], one))
    weight, row, word = max(found)
    letters = sorted(set(boards.words.words[ours]) ^ set(boards.words.words[rival]))
    helps = f"The grid of somebody whose usual opener has {' or '.join(map(str.upper, letters))} would help."
    settles = f"A grid with {squares(row)} would settle it, as only {boards.name(word)} can show that."
    return (
        " ".join([*([settles] if weight else []), *([helps] if letters else [])]) or "More grids would help."
    )


def _reason(boards: Boards, place: int, ratio: float, pair: tuple[int, int], games: list[Words]) -> str:
    if max(ratio, 1 / ratio) < _WORTH_SAYING:
        return ""
    (likely, unlikely), (good, bad) = (pair, games) if ratio > 1 else (pair[::-1], games[::-1])
    cause = _cause(boards, place, likely, unlikely, good, bad)
    return f"{_to_one(max(ratio, 1 / ratio))} for {boards.name(likely)}. {cause}"


def _cause(boards: Boards, place: int, likely: int, unlikely: int, good: Words, bad: Words) -> str:
    """What makes the game under the `unlikely` word unlikely."""
    rows, name, opener = boards.known.shares[place].rows, boards.name(unlikely), boards.usual_opener(place)
    for row in boards.impossible_rows(place, unlikely)[:1]:
        return f"Against {name}, {boards.no_guess} gives {squares(row)}."
    if (
        opener is not None
        and (gives := boards.rows_of_guess(opener) == PATTERN[rows[0]])[likely] > gives[unlikely]
    ):
        return f"They usually open with {boards.name(opener)}, which gives another first row against {name}."
    if not (good and bad):
        return f"We find no sensible game that gives these rows against {name}."
    usual = usual_words(boards.words, boards.known.estimator.parameters, False).later
    rarest = [
        min(map(boards.words.index.__getitem__, game[:-1] or game), key=usual.__getitem__)
        for game in (good, bad)
    ]
    if usual[rarest[0]] > _RARER * usual[rarest[1]]:
        return f"Against {name} it takes a word that few people type, such as {boards.name(rarest[1])}."
    counts = [np.bincount(boards.rows_against(word), minlength=PATTERNS) for word in (likely, unlikely)]
    row = max(rows, key=lambda row: counts[0][PATTERN[row]] / counts[1][PATTERN[row]])
    many, few = (int(each[PATTERN[row]]) for each in counts)
    if many >= _WORTH_SAYING * few:
        return f"{many:,} words give {squares(row)} against {boards.name(likely)}; against {name}, {few:,}."
    return f"Against {name}, the words that give these rows are less natural choices after the clues."
