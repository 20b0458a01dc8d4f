"""The facts behind a verdict, which anyone can check by hand: its word against a rival, and its story."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from harvest.share import WIN, Share
from reverse_wordle.engine.game.patterns import PATTERN, PATTERNS, ROW, WON
from reverse_wordle.engine.game.scoring import score
from reverse_wordle.engine.inference.boards import Boards
from reverse_wordle.engine.inference.calibration import calibrated, power_of
from reverse_wordle.engine.inference.day import KnownDay, posterior_of
from reverse_wordle.engine.inference.likelihood import Posterior
from reverse_wordle.engine.inference.mixture import Ratios, running_log_likelihoods
from reverse_wordle.engine.inference.shortlist import likelihood_ratios
from reverse_wordle.engine.kernels.arrays import Floats, Ints
from reverse_wordle.engine.kernels.jit import meanwhile
from reverse_wordle.engine.model.favourites import likeliest
from reverse_wordle.engine.model.players import usual_words
from reverse_wordle.engine.model.sampling import chances
from reverse_wordle.report.display import rounded
from reverse_wordle.report.facts import (
    LITTLE,
    WORTH_SAYING,
    Cause,
    Contrast,
    Duel,
    Grounds,
    IgnoredClue,
    Outset,
    Stage,
    Story,
    Weighing,
)
from reverse_wordle.report.story import Candidate, Fact, Testimony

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
    best = {each.fact.row: each for each in sorted(found, key=lambda each: each.fact.strength)}
    return sorted(best.values(), key=lambda each: -each.fact.strength)


class _Side(NamedTuple):
    """The words that give a row under one answer, the most usual first."""

    words: Ints
    weights: Floats


def _contrast(boards: Boards, place: int, turn: int, word: int, rival: int) -> Contrast | None:
    rows = boards.known.shares[place].rows
    spelt = boards.words.words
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
        cause = "opener"
        examples = [opener]
    elif odds >= WORTH_SAYING:
        first = boards.words.index.get(boards.board(place, word).rows[turn][0].word, int(ours.words[0]))
        cause, examples = _plainest_cause(boards, ours, theirs, first, repeats, odds)
    else:
        return None
    listed = [first, *(each for each in ours.words[:_MOST_LISTED] if each != first)]
    fact = Fact(
        row=row,
        word=spelt[word],
        rival=spelt[rival],
        strength=float(f"{odds:.3g}"),
        count=len(ours.words),
        rival_count=len(theirs.words),
        all_words=tuple(spelt[at] for at in listed[:_MOST_LISTED]),
        all_rival_words=tuple(spelt[at] for at in theirs.words[:_MOST_LISTED]),
    )
    named = tuple(spelt[at] for at in examples)
    rival_row = score(spelt[first], spelt[rival])
    return Contrast(fact, boards.grid_name(place), repeats, odds, cause, named, rival_row)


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
    shares = boards.known.shares
    spelt = boards.words.words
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
        is_explained = place in explained
        board_of = boards.board if is_explained else partial(boards.new_board, particles=_ROUGH_PARTICLES)
        games = board_of(place, ours).words, board_of(place, rival).words
        share = shares[place]
        impossible = max(against[place], key=posted.__getitem__, default=None)
        testimony = Testimony(share.player, share.rows, ratio, *games, impossible, boards.grid_name(place))
        grids.append((testimony, _grounds(boards, place, ratio, ours, rival) if is_explained else None))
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
    word = boards.words.words[likely]
    other = boards.words.words[unlikely]
    contrasts = []
    unexplained = odds
    for contrast in contrasts_of(boards, place, likely, unlikely)[:_MOST_CONTRASTS]:
        if unexplained >= WORTH_SAYING:
            contrasts.append(contrast)
            unexplained /= contrast.fact.strength
    lacks_game, clue = False, None
    if unexplained >= WORTH_SAYING:
        good, bad = (boards.board(place, each).words for each in (likely, unlikely))
        lacks_game = not bad
        if good and bad and not _ignored_clue(good, word):
            clue = _ignored_clue(bad, other)
    if not (contrasts or lacks_game or clue):
        return None
    # A figure that the words cannot account for would only ask to be believed.
    leeway = 2 * _UNEXPLAINED if lacks_game or clue else _UNEXPLAINED
    return Grounds(word, other, odds if unexplained <= leeway else None, contrasts, lacks_game, clue)


def _ignored_clue(words: tuple[str, ...], answer: str) -> IgnoredClue | None:
    """The first word of a game that goes against an earlier row."""
    for turn, word in enumerate(words[:-1] if words[-1] == answer else words):
        for earlier in words[:turn]:
            for at, (letter, mark) in enumerate(zip(earlier, score(earlier, answer), strict=True)):
                is_grey = letter not in answer
                if (is_grey and letter in word) or (mark == "y" and word[at] == letter):
                    return IgnoredClue(word, score(word, answer), letter, is_grey)
    return None


_MOST_TOLD, _OF_A_CROWD, _LEADERS, _DECIDING = 15, 5, 5, 3
_WIDE_OPEN, _NO_FAVOURITE = 2, 0.25  # in grids, and as the leader's probability
_RIVALS_TRIED = 3
_EFFORT, _QUICK_PARTICLES = 0.01, 12  # low, so that the story takes much less time than its verdict
_UNRANKED = 1e-9  # the standing of a rival that has not led yet, so that those which have come first
_PLAIN = 8  # to 1; a weaker contrast is harder to see, and so it counts for less
_MOSTLY = 0.9


def story_of(boards: Boards, final: Posterior) -> Story:
    """Its last leaders have the verdict's own probabilities."""
    known = boards.known
    told = _told(known, final)
    named = final.named.tolist()
    # The boards are found on another core, while the running verdicts are worked out here.
    found = meanwhile(lambda: [_word_of(boards, place, named) for place in told])
    running = list(_running_verdicts(known, final, told))
    at_the_end = _leaders(boards, final)
    stages: list[Stage] = []
    for place, word, posterior in zip(told, found(), running, strict=True):
        board = boards.board(place, word)
        before = stages[-1].leaders if stages else []
        after = _leaders(boards, posterior)
        rivals = before + [Candidate(each.word, None) for each in after + at_the_end]
        probability = posterior.probability_of(word)
        gain = probability - (stages[-1].probability if stages else 0)
        stage = Stage(
            share=known.shares[place],
            name=boards.grid_name(place),
            word=boards.words.words[word],
            words=board.words,
            chances=board.chances,
            contrast=_most_telling(boards, place, word, rivals) if board.words else None,
            leaders=after,
            probability=probability,
            gain=gain,
            gainer=_gainer(before, after) if board.words and gain < -LITTLE else None,
        )
        stages.append(stage)
    on_the_way = [each for stage in stages for each in stage.leaders] + at_the_end
    on_the_way.sort(key=lambda each: -(each.probability or 0))
    deciding = list(_deciding(boards, told, at_the_end[:2] + on_the_way, named))
    return Story(_outset(known), stages, len(known.shares) - len(told), at_the_end, deciding)


def _outset(known: KnownDay) -> Outset:
    estimator = known.estimator
    prior = np.exp(estimator.prior(known.day))
    likely = int(np.searchsorted(np.sort(prior)[::-1].cumsum(), _MOSTLY)) + 1
    leaders = [Candidate(estimator.words.words[at], rounded(prior[at])) for at in likeliest(prior, _LEADERS)]
    return Outset(int(np.count_nonzero(prior)), likely, int(estimator.was_answer(known.day).sum()), leaders)


def _gainer(before: list[Candidate], after: list[Candidate]) -> str | None:
    had = {each.word: each.probability or 0 for each in before}
    gains = {each.word: (each.probability or 0) - had.get(each.word, 0) for each in after}
    return next((word for word in sorted(gains, key=lambda word: -gains[word]) if gains[word] > 0), None)


def _deciding(
    boards: Boards, told: list[int], leaders: list[Candidate], named: list[int]
) -> Iterator[Contrast]:
    """The strongest contrast against each of the first few leaders that lost."""
    word = named[0]
    listed = dict.fromkeys(boards.words.index[each.word] for each in leaders)
    rivals = [each for each in listed if each not in named][:_DECIDING]
    ratios = {
        place: _ratios(boards, place, word, rivals) for place in told if boards.board(place, word).words
    }
    for rival in rivals:
        against = [place for place in ratios if ratios[place][rival] >= WORTH_SAYING]
        against = sorted(against, key=lambda place: -ratios[place][rival])[:_DECIDING]
        weights = {
            contrast: min(ratios[place][rival], contrast.fact.strength)
            for place in against
            for contrast in contrasts_of(boards, place, word, rival)[:1]
        }
        if weights:
            yield max(weights, key=weights.__getitem__)


def _ratios(boards: Boards, place: int, word: int, rivals: list[int]) -> dict[int, float]:
    """Roughly how many times likelier the whole grid is under the word than under each rival."""
    grid = boards.known.grid(place)
    ours, *theirs = chances(boards.model, grid, np.array([word, *rivals]), _QUICK_PARTICLES)[:, 0]
    return {rival: float(ours / max(chance, 1e-300)) for rival, chance in zip(rivals, theirs, strict=True)}


def _word_of(boards: Boards, place: int, named: list[int]) -> int:
    """On a day of two words, a grid tells which is its own."""
    return next((word for word in named if boards.board(place, word).words), named[0])


def _running_verdicts(known: KnownDay, final: Posterior, told: list[int]) -> Iterator[Posterior]:
    for count in range(1, len(told) + 1):
        posterior = final if count == len(known.shares) else _reweighed(known, final, told[:count])
        # While the field is wide open, words lead that the verdict's shortlist has long dropped.
        if posterior is not final and (count <= _WIDE_OPEN or posterior.probabilities[0] < _NO_FAVOURITE):
            quick = posterior_of(known, told[:count], _EFFORT)
            word = int(final.words[0])
            has_overlooked_ours = word not in quick.words and posterior.probability_of(word) > LITTLE
            posterior = posterior if has_overlooked_ours and count > 1 else quick
        yield posterior


def _most_telling(boards: Boards, place: int, word: int, rivals: list[Candidate]) -> Contrast | None:
    """The contrast with the rival that lost most by this grid."""
    standing = {boards.words.index[each.word]: each.probability or _UNRANKED for each in reversed(rivals)}
    standing.pop(word, None)
    ratios = _ratios(boards, place, word, list(standing))
    harms = {
        rival: standing[rival] * (1 - 1 / ratios[rival])
        for rival in standing
        if ratios[rival] >= WORTH_SAYING
    }
    weights = {
        contrast: harms[rival] * min(contrast.fact.strength, _PLAIN)
        for rival in sorted(harms, key=lambda each: -harms[each])[:_RIVALS_TRIED]
        for contrast in contrasts_of(boards, place, word, rival)[:1]
    }
    return max(weights, key=weights.__getitem__, default=None)


def _told(known: KnownDay, final: Posterior) -> list[int]:
    """Every grid in its order, or those of a crowd that speak most for the word and against the runner-up."""
    if len(known.shares) <= _MOST_TOLD:
        return list(range(len(known.shares)))
    first, *second = np.log(final.played + final.scenario.fake)
    merits = first + (first - second[0] if second and not final.crowds else 0)
    ranked = (final.evidence.shares[at] for at in np.argsort(-merits, kind="stable"))
    best = {share.rows: share for share in ranked}
    return [known.shares.index(share) for share in list(best.values())[:_OF_A_CROWD]]


def _reweighed(known: KnownDay, final: Posterior, places: list[int]) -> Posterior:
    """Among the words on the verdict's shortlist. That needs no new search."""
    evidence, shortlist, findings = final.examined
    parameters = known.estimator.parameters
    shares = {known.shares[place] for place in places}
    seen = [at for at, share in enumerate(evidence.shares) if share in shares]
    logs = Ratios(*(each[:, seen] for each in shortlist.ratios)).log_likelihood(parameters.mixture)
    findings = findings._replace(log_likelihoods=np.append(logs, -np.inf))
    chances = calibrated(findings, parameters.calibration)[:-1]
    order = np.argsort(-chances, kind="stable")
    return final._replace(words=shortlist.words[order], probabilities=chances[order])


def _leaders(boards: Boards, posterior: Posterior) -> list[Candidate]:
    pairs = zip(posterior.words[:_LEADERS], posterior.probabilities, strict=False)
    return [Candidate(boards.words.words[at], rounded(chance)) for at, chance in pairs]
