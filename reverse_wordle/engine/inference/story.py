"""The story of a verdict: what was known before any grid, and what each grid settled."""

from collections.abc import Iterator

import numpy as np

from harvest.tabular import counted
from reverse_wordle.engine.inference.boards import Boards
from reverse_wordle.engine.inference.calibration import calibrated
from reverse_wordle.engine.inference.day import KnownDay, posterior_of
from reverse_wordle.engine.inference.facts import WORTH_SAYING, facts_of
from reverse_wordle.engine.inference.likelihood import Posterior
from reverse_wordle.engine.inference.mixture import Ratios
from reverse_wordle.engine.kernels.jit import meanwhile
from reverse_wordle.engine.model.favourites import likeliest
from reverse_wordle.engine.model.history import UNUSED
from reverse_wordle.engine.model.sampling import chances
from reverse_wordle.report.display import percent, rounded
from reverse_wordle.report.story import Candidate, Chapter, Fact
from reverse_wordle.report.verdict import LIKELY

_MOST_TOLD, _OF_A_CROWD, _LEADERS, _DECIDING = 15, 5, 5, 3
_EFFORT, _PARTICLES = 0.015, 24  # low, so that the story takes much less time than its verdict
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
    chapters, harms, before = [], list[tuple[float, str, Fact]](), list[Candidate]()
    chance = 0.0
    for place, word, posterior in zip(told, found(), running, strict=True):
        share, board, after = known.shares[place], boards.board(place, word), _leaders(boards, posterior)
        others = (Candidate(each.word, None) for each in after + _leaders(boards, final))
        rivals = [*before, *others]
        harm, fact = _most_telling(boards, place, word, rivals) if board.words else (0, None)
        chance, earlier = _chance_of(word, posterior) or 0.0, chance
        said = fact.sentence if fact else _without_fact(boards, place, word, chance - earlier)
        effect = _effect(boards, before, after, chance, word)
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
        harms += [(harm, name, fact)] if fact else []
        before = after
    if rest := len(known.shares) - len(told):
        after = _leaders(boards, final)
        effect = _effect(boards, before, after, None, named[0])
        sentence = f"Those grids did most. The other {rest:,} follow. {effect}."
        chapters.append(Chapter(sentence, after, grids=rest))
    harms.sort(key=lambda each: each[0])  # so that each rival keeps the fact that hurt it most
    by_rival = {fact.rival: (harm, f"{name}: {fact.sentence}") for harm, name, fact in harms}
    return chapters, [sentence for _, sentence in sorted(by_rival.values(), reverse=True)[:_DECIDING]]


def _word_of(boards: Boards, place: int, named: list[int]) -> int:
    """On a day of two words, a grid tells which is its own."""
    return next((word for word in named if boards.board(place, word).words), named[0])


def _running_verdicts(known: KnownDay, final: Posterior, told: list[int]) -> Iterator[Posterior]:
    is_settled = False
    for count in range(1, len(told) + 1):
        if count == len(known.shares):
            posterior = final
        else:
            posterior = (
                _reweighed(known, final, told[:count])
                if is_settled
                else posterior_of(known, told[:count], _EFFORT)
            )
        is_settled = (_chance_of(int(final.words[0]), posterior) or 0) >= LIKELY
        yield posterior


def _chance_of(word: int, posterior: Posterior) -> float | None:
    return next(iter(posterior.probabilities[posterior.words == word].tolist()), None)


def _most_telling(
    boards: Boards, place: int, word: int, rivals: list[Candidate]
) -> tuple[float, Fact | None]:
    """The fact against the rival that lost most by this grid, and how much it counts."""
    standing = {boards.words.index[each.word]: each.probability or _UNRANKED for each in reversed(rivals)}
    standing.pop(word, None)
    ours, *theirs = chances(boards.model, boards.grid(place), np.array([word, *standing]), _PARTICLES)[:, 0]
    harms = {
        rival: standing[rival] * (1 - chance / ours)
        for rival, chance in zip(standing, theirs, strict=True)
        if ours > WORTH_SAYING * chance
    }
    facts = ((rival, fact) for rival in harms for fact in facts_of(boards, place, word, rival)[:1])
    weighed = ((harms[rival] * min(fact.strength / _PLAIN, 1), fact) for rival, fact in facts)
    return max(weighed, key=lambda each: each[0], default=(0.0, None))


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
    """Once the word is likely, its rivals are on the verdict's shortlist, and no new search is needed."""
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


def _effect(
    boards: Boards, before: list[Candidate], after: list[Candidate], ours: float | None, word: int
) -> str:
    """`ours` is the probability so far of the verdict's word, if the quick search has come across it."""
    if not after:
        return "No word fits so far"
    leader, now = boards.words.index[after[0].word], after[0].probability or 0
    name = boards.name(leader)
    if leader != word:
        behind = f"has {percent(rounded(ours))}" if ours else "is far behind"
        return f"So far {name} leads, with {percent(now)}, and {boards.name(word)} {behind}"
    if not before or before[0].word != after[0].word:
        return f"{name} {'takes the lead' if before else 'leads'}, with {percent(now)}"
    then = before[0].probability or 0
    if percent(then) == percent(now):
        return f"{name} stays at {percent(now)}"
    return f"{name} {'rises' if now > then else 'falls'} from {percent(then)} to {percent(now)}"
