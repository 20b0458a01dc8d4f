"""The story of a verdict: what was known before any grid, and what each grid settled."""

from collections.abc import Iterator

import numpy as np

from harvest.share import squares
from harvest.tabular import counted
from reverse_wordle.engine.game.patterns import PATTERN
from reverse_wordle.engine.inference.boards import Boards
from reverse_wordle.engine.inference.calibration import calibrated
from reverse_wordle.engine.inference.day import KnownDay, posterior_of
from reverse_wordle.engine.inference.likelihood import Posterior
from reverse_wordle.engine.inference.mixture import Ratios
from reverse_wordle.engine.inference.shortlist import QUICK_EFFORT
from reverse_wordle.engine.model.favourites import likeliest
from reverse_wordle.engine.model.history import UNUSED
from reverse_wordle.report.display import percent, rounded
from reverse_wordle.report.story import Candidate, Chapter, Words
from reverse_wordle.report.verdict import SURE

_MOST_TOLD, _OF_A_CROWD, _LEADERS = 15, 5, 5
_RARE_ROW = 0.25  # of all words can show a row that is worth a mention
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


def story_of(known: KnownDay, final: Posterior) -> list[Chapter]:
    """The last chapter has the verdict's own words and probabilities."""
    return list(_chapters(Boards(known), final)) if len(final.words) else []


def _chapters(boards: Boards, final: Posterior) -> Iterator[Chapter]:
    known, before = boards.known, list[Candidate]()
    told = _told(known, final)
    for count, place in enumerate(told, 1):
        share = known.shares[place]
        if count == len(known.shares):
            after = _leaders(boards, final)
        elif (
            before
            and before[0].word == boards.words.words[final.words[0]]
            and (before[0].probability or 0) >= SURE
        ):
            after = _leaders(boards, _reweighed(known, final, told[:count]))
        else:
            after = _leaders(boards, posterior_of(known, told[:count], QUICK_EFFORT))
        games = (boards.likeliest_game(place, int(word)) for word in final.words[: len(final.crowds) or 1])
        words = next(filter(None, games), None)
        fact = _fact(boards, place, words, before)
        sentence = (
            f"{fact}; {_effect(boards, before, after)}." if fact else f"{_effect(boards, before, after)}."
        )
        yield Chapter(sentence[0].upper() + sentence[1:], before := after, share.player, share.rows, words)
    if rest := len(known.shares) - len(told):
        after = _leaders(boards, final)
        sentence = f"Those grids did most. With the other {rest:,}, {_effect(boards, before, after)}."
        yield Chapter(sentence, after, grids=rest)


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
    """Once the word is sure, its rivals are on the verdict's shortlist, and no new search is needed."""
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


def _fact(boards: Boards, place: int, words: Words, before: list[Candidate]) -> str | None:
    """The plainest thing that the grid shows."""
    rows, opener = boards.known.shares[place].rows, boards.usual_opener(place)
    if words is None:
        return "we find no game that gives this grid, so it may be a slip or a fake"
    if before:
        leader = boards.words.index[before[0].word]
        for row in boards.impossible_rows(place, leader)[:1]:
            return f"{boards.no_guess} gives {squares(row)} against {boards.name(leader)}"
    if opener is not None and words[0] == boards.words.words[opener]:
        count = int(np.count_nonzero(boards.rows_of_guess(opener) == PATTERN[rows[0]]))
        some = (
            f"only {counted(count, 'word')}" if count < _RARE_ROW * len(boards.words) else f"{count:,} words"
        )
        return f"usually opens with {boards.name(opener)}, and that gives this first row for {some}"
    if len(rows) == 1:
        return "a hole in one says nothing unless we know the opener"
    count, row = min((int(boards.possible[PATTERN[row]].sum()), row) for row in rows)
    return (
        f"only {counted(count, 'word')} can show {squares(row)}"
        if count < _RARE_ROW * len(boards.words)
        else None
    )


def _effect(boards: Boards, before: list[Candidate], after: list[Candidate]) -> str:
    if not after:
        return "no word fits so far"
    name, now = boards.name(boards.words.index[after[0].word]), after[0].probability or 0
    if not before:
        return f"{name} leads, with {percent(now)}"
    if before[0].word != after[0].word:
        return f"{name} takes the lead, with {percent(now)}"
    then = before[0].probability or 0
    if percent(then) == percent(now):
        return f"{name} stays at {percent(now)}"
    return f"{name} {'rises' if now > then else 'falls'} from {percent(then)} to {percent(now)}"
