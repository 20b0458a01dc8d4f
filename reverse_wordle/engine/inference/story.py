"""The story of a verdict: what was known before any grid, and what each grid settled."""

from collections.abc import Iterator

import numpy as np

from reverse_wordle.engine.inference.boards import Boards
from reverse_wordle.engine.inference.calibration import calibrated
from reverse_wordle.engine.inference.day import KnownDay, posterior_of
from reverse_wordle.engine.inference.likelihood import Posterior
from reverse_wordle.engine.inference.mixture import Ratios
from reverse_wordle.engine.inference.rivals import contrasts_of
from reverse_wordle.engine.kernels.jit import meanwhile
from reverse_wordle.engine.model.favourites import likeliest
from reverse_wordle.engine.model.sampling import chances
from reverse_wordle.report.display import rounded
from reverse_wordle.report.facts import LITTLE, WORTH_SAYING, Contrast, Outset, Stage, Story
from reverse_wordle.report.story import Candidate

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
            contrast: min(ratios[place][rival], contrast.strength)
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
        contrast: harms[rival] * min(contrast.strength, _PLAIN)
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
