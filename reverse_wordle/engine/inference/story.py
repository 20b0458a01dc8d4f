"""The story of a verdict: what was known before any grid, and what each grid settled."""

from collections.abc import Iterator

import numpy as np

from harvest.tabular import counted
from reverse_wordle.engine.inference.boards import Boards
from reverse_wordle.engine.inference.calibration import calibrated
from reverse_wordle.engine.inference.day import KnownDay, posterior_of
from reverse_wordle.engine.inference.likelihood import Posterior
from reverse_wordle.engine.inference.mixture import Ratios
from reverse_wordle.engine.inference.rivals import WORTH_SAYING, facts_of
from reverse_wordle.engine.kernels.jit import meanwhile
from reverse_wordle.engine.model.favourites import likeliest
from reverse_wordle.engine.model.prior import UNUSED
from reverse_wordle.engine.model.sampling import chances
from reverse_wordle.report.display import percent, rounded
from reverse_wordle.report.story import Candidate, Chapter, Fact
from reverse_wordle.report.verdict import SURE

_MOST_TOLD, _OF_A_CROWD, _LEADERS, _DECIDING = 15, 5, 5, 3
_WIDE_OPEN, _NO_FAVOURITE = 2, 0.25  # in grids, and as the leader's probability
_RIVALS_TRIED = 3
_EFFORT, _PARTICLES = 0.01, 12  # low, so that the story takes much less time than its verdict
_UNRANKED = 1e-9  # the standing of a rival that has not led yet, so that those which have come first
_PLAIN = 8  # to 1; a weaker fact is harder to see, and so it counts for less
_LITTLE = 0.05  # of probability
_MOSTLY = 0.9


def before_any_grid(known: KnownDay) -> Chapter:
    estimator, prior = known.estimator, np.exp(known.estimator.prior(known.day))
    likely = int(np.searchsorted(np.sort(prior)[::-1].cumsum(), _MOSTLY)) + 1
    sentence = (
        f"Before any grid, it could be any of {counted(int(np.count_nonzero(prior)), 'word')}, "
        f"and nine times in ten it is one of {likely:,}."
    )
    history = estimator.history
    if history and known.day is not None and (used := np.count_nonzero(history.before(known.day) != UNUSED)):
        sentence += f" The {used:,} that we know were answers before count for less."
    leaders = [Candidate(estimator.words.words[at], rounded(prior[at])) for at in likeliest(prior, _LEADERS)]
    return Chapter(sentence, leaders, grids=0)


def story_of(boards: Boards, final: Posterior) -> tuple[list[Chapter], list[str]]:
    """The chapters, of which the last has the verdict's own probabilities, and the facts that decided it."""
    known, told = boards.known, _told(boards.known, final)
    named = final.words[: len(final.crowds) or 1].tolist()
    # The boards are found on another core, while the running verdicts are worked out here.
    found = meanwhile(lambda: [_word_of(boards, place, named) for place in told])
    running = list(_running_verdicts(known, final, told))
    chapters, before, chance = list[Chapter](), list[Candidate](), 0.0
    for place, word, posterior in zip(told, found(), running, strict=True):
        share, board, after = known.shares[place], boards.board(place, word), _leaders(boards, posterior)
        others = (Candidate(each.word, None) for each in after + _leaders(boards, final))
        fact = _most_telling(boards, place, word, [*before, *others]) if board.words else None
        chance, earlier = _chance_of(word, posterior), chance
        said = fact.sentence if fact else _without_fact(boards, place, word, chance - earlier)
        if board.words and earlier - chance > _LITTLE and (gainer := _gainer(before, after)):
            said += f" But as a whole, the grid suits {boards.name(boards.words.index[gainer])} better."
        effect = _effect(boards, after, chance, word, is_final=posterior is final)
        name = boards.grid_name(place)
        chapters.append(
            Chapter(
                f"{said} {effect}.",
                after,
                share.player,
                share.rows,
                board.words,
                1,
                name,
                board.chances,
                fact,
            )
        )
        before = after
    if rest := len(known.shares) - len(told):
        after = _leaders(boards, final)
        effect = _effect(boards, after, 0, named[0], is_final=True)
        chapters.append(
            Chapter(f"Those grids did most. The other {rest:,} follow. {effect}.", after, grids=rest)
        )
    return chapters, list(_deciding(boards, told, chapters, named))


def _gainer(before: list[Candidate], after: list[Candidate]) -> str | None:
    had = {each.word: each.probability or 0 for each in before}
    gains = {each.word: (each.probability or 0) - had.get(each.word, 0) for each in after}
    return next((word for word in sorted(gains, key=lambda word: -gains[word]) if gains[word] > 0), None)


def _deciding(boards: Boards, told: list[int], chapters: list[Chapter], named: list[int]) -> Iterator[str]:
    """The strongest facts against the runner-up, and against the words that stood highest on the way."""
    index, word = boards.words.index, named[0]
    highest = sorted(
        (each for one in chapters for each in one.leaders), key=lambda each: -(each.probability or 0)
    )
    listed = dict.fromkeys(index[each.word] for each in [*chapters[-1].leaders[:2], *highest])
    rivals = [each for each in listed if each not in named][:_DECIDING]
    ratios = {
        place: _ratios(boards, place, word, rivals) for place in told if boards.board(place, word).words
    }
    for rival in rivals:
        against = [place for place in ratios if ratios[place][rival] >= WORTH_SAYING]
        against = sorted(against, key=lambda place: -ratios[place][rival])[:_DECIDING]
        facts = [(place, fact) for place in against for fact in facts_of(boards, place, word, rival)[:1]]
        if facts:
            place, fact = max(facts, key=lambda each: min(ratios[each[0]][rival], each[1].strength))
            yield f"{boards.grid_name(place)}: {fact.sentence}"


def _ratios(boards: Boards, place: int, word: int, rivals: list[int]) -> dict[int, float]:
    """Roughly how many times likelier the whole grid is under the word than under each rival."""
    ours, *theirs = chances(boards.model, boards.grid(place), np.array([word, *rivals]), _PARTICLES)[:, 0]
    return {rival: float(ours / max(chance, 1e-300)) for rival, chance in zip(rivals, theirs, strict=True)}


def _word_of(boards: Boards, place: int, named: list[int]) -> int:
    """On a day of two words, a grid tells which is its own."""
    return next((word for word in named if boards.board(place, word).words), named[0])


def _running_verdicts(known: KnownDay, final: Posterior, told: list[int]) -> Iterator[Posterior]:
    for count in range(1, len(told) + 1):
        posterior = final if count == len(known.shares) else _reweighed(known, final, told[:count])
        # While the field is wide open, words lead that the verdict's shortlist has long dropped.
        if posterior is not final and (count <= _WIDE_OPEN or posterior.probabilities[0] < _NO_FAVOURITE):
            quick, word = posterior_of(known, told[:count], _EFFORT), int(final.words[0])
            has_overlooked_ours = word not in quick.words and _chance_of(word, posterior) > _LITTLE
            posterior = posterior if has_overlooked_ours and count > 1 else quick
        yield posterior


def _chance_of(word: int, posterior: Posterior) -> float:
    return float(posterior.probabilities[posterior.words == word].sum())


def _most_telling(boards: Boards, place: int, word: int, rivals: list[Candidate]) -> Fact | None:
    """The fact against the rival that lost most by this grid."""
    standing = {boards.words.index[each.word]: each.probability or _UNRANKED for each in reversed(rivals)}
    standing.pop(word, None)
    ratios = _ratios(boards, place, word, list(standing))
    harms = {
        rival: standing[rival] * (1 - 1 / ratios[rival])
        for rival in standing
        if ratios[rival] >= WORTH_SAYING
    }
    weights = {
        fact: harms[rival] * min(fact.strength, _PLAIN)
        for rival in sorted(harms, key=lambda each: -harms[each])[:_RIVALS_TRIED]
        for fact in facts_of(boards, place, word, rival)[:1]
    }
    return max(weights, key=weights.__getitem__, default=None)


def _without_fact(boards: Boards, place: int, word: int, gain: float) -> str:
    """`gain` is what the word's probability rose by."""
    if not boards.board(place, word).words:
        return (
            f"We find no game that gives this grid under {boards.name(word)}, so it may be a slip or a fake."
        )
    if len(boards.known.shares[place].rows) == 1:
        return "A hole in one says nothing unless we know the opener."
    if gain > _LITTLE:
        return f"No one row shows it, but together they speak for {boards.name(word)}."
    return f"This grid added little for {boards.name(word)}."


def _told(known: KnownDay, final: Posterior) -> list[int]:
    """Every grid in its order, or those of a crowd that speak most for the word and against the runner-up."""
    if len(known.shares) <= _MOST_TOLD:
        return list(range(len(known.shares)))
    first, *second = np.log(final.played + final.scenario.fake)
    merits = first + (first - second[0] if second and not final.crowds else 0)
    best = {
        final.evidence.shares[at].rows: final.evidence.shares[at] for at in np.argsort(-merits, kind="stable")
    }
    return [known.shares.index(share) for share in list(best.values())[:_OF_A_CROWD]]


def _reweighed(known: KnownDay, final: Posterior, places: list[int]) -> Posterior:
    """Among the words on the verdict's shortlist. That needs no new search."""
    (evidence, shortlist, findings), parameters = final.examined, known.estimator.parameters
    shares = {known.shares[place] for place in places}
    seen = [at for at, share in enumerate(evidence.shares) if share in shares]
    logs = Ratios(*(each[:, seen] for each in shortlist.ratios)).log_likelihood(parameters.mixture)
    chances = calibrated(findings._replace(log_likelihoods=np.append(logs, -np.inf)), parameters.calibration)[
        :-1
    ]
    order = np.argsort(-chances, kind="stable")
    return final._replace(words=shortlist.words[order], probabilities=chances[order])


def _leaders(boards: Boards, posterior: Posterior) -> list[Candidate]:
    pairs = zip(posterior.words[:_LEADERS], posterior.probabilities, strict=False)
    return [Candidate(boards.words.words[at], rounded(chance)) for at, chance in pairs]


def _effect(boards: Boards, after: list[Candidate], ours: float, word: int, *, is_final: bool) -> str:
    """`ours` is the probability so far of the verdict's word. Only the last figure is more than rough."""
    if not after:
        return "No word fits so far"
    leader, chance = boards.words.index[after[0].word], after[0].probability or 0
    if is_final:
        return f"{boards.name(leader)} ends at {percent(chance)}"
    leads = f"So far {boards.name(leader)} leads, with {_roughly(chance)}"
    return leads if leader == word else f"{leads}, and {boards.name(word)} has {_roughly(ours)}"


def _roughly(chance: float) -> str:
    return "over 99%" if chance > SURE else "under 1%" if chance < 1 - SURE else f"about {chance:.0%}"
