"""A known day's verdict, by the player model or by the eliminator, and what it works out on request."""

from collections import Counter
from copy import copy
from dataclasses import dataclass, replace
from itertools import compress
from statistics import fmean

import numpy as np

from harvest.errors import InputError, Note, Topic
from harvest.games import Game, game_named
from harvest.reading import Reading
from harvest.share import Rows, Share, squares
from harvest.tabular import counted
from reverse_wordle.engine.game.patterns import PATTERN, ROW, strength
from reverse_wordle.engine.game.scoring import possible_patterns
from reverse_wordle.engine.inference import eliminator
from reverse_wordle.engine.inference.boards import Boards
from reverse_wordle.engine.inference.calibration import SUREST
from reverse_wordle.engine.inference.day import KnownDay, checked_against
from reverse_wordle.engine.inference.evidence import MOST_GRIDS, evidence_of
from reverse_wordle.engine.inference.likelihood import Posterior, all_probabilities
from reverse_wordle.engine.inference.mixture import is_fake
from reverse_wordle.engine.inference.options import CheckedOptions
from reverse_wordle.engine.inference.reasons import duel_of, story_of
from reverse_wordle.engine.inference.shortlist import likelihood_ratios
from reverse_wordle.engine.kernels.arrays import Floats, Ints
from reverse_wordle.report.display import rounded
from reverse_wordle.report.facts import Duel, Story
from reverse_wordle.report.story import Candidate
from reverse_wordle.report.verdict import Step, Verdict, Witness

_TOP = 10
_ENOUGH_ROWS = 10
_ORDERING_EFFORT = 0.1  # enough to put the likeliest survivor first, and to notice that the answer is none
_FEWEST_GRIDS = 100  # with fewer, hardly a pattern is in five grids
_SUSPECT = 0.05  # survivors that the player model gives less than this have probably lost the answer


def verdict_on(boards: Boards, reading: Reading, options: CheckedOptions) -> Verdict:
    """The eliminator always runs, since every verdict says how many words it leaves."""
    known = boards.known
    counts = eliminator.row_counts(share.rows for share in known.shares) or Counter(reading.patterns)
    min_count = options.frequency_threshold or eliminator.default_frequency_threshold(len(known.shares))
    rows = eliminator.strong_rows(counts, min_count=min_count, min_score=options.score_threshold)
    survivors, steps = eliminator.eliminate(options.words, rows, counts, options.estimator.allowed)
    verdict = Verdict(
        day=known.day,
        game=reading.game.code,
        title=reading.game.day_title(known.day),
        date=reading.game.date_text(known.day),
        method=options.method,
        source=reading.title,
        simulated=reading.is_simulated,
        grids=len(known.shares),
        skipped={},
        candidates=[],
        remaining=len(survivors),
        mean_score=round(fmean(share.score for share in known.shares), 4) if known.shares else None,
        analysis=DayAnalysis(boards, steps, survivors),
    )
    if options.method == "likelihood":
        return _by_likelihood(verdict, boards, options)
    notes = [
        Note(f"Set aside {step.row}, which would have left no word.") for step in steps if step.set_aside
    ]
    if known.shares and len(survivors) > 1:
        if len(known.shares) < _FEWEST_GRIDS and not options.frequency_threshold:
            few = f"The eliminator trusts a pattern once it is in {min_count} grids, so it needs hundreds."
            notes.append(Note(f"{few} Our usual method needs a handful.", "other method"))
        elif len(rows) < _ENOUGH_ROWS:
            notes.append(eliminator.threshold_advice(counts, len(rows), min_count, options.score_threshold))
    suspicion = None
    if known.shares:
        free = replace(known, is_game_assumed=False).changed(allowed=None, effort=_ORDERING_EFFORT)
        chances = all_probabilities(free.estimator, free.posterior, known.day)
        survivors = survivors[np.argsort(-chances[survivors], kind="stable")]
        if len(survivors) < len(chances):
            suspicion = _suspicion(known, options, chances, survivors, steps)
    return replace(
        verdict,
        candidates=[Candidate(options.words.words[index], None) for index in survivors[: options.top]],
        suspect=suspicion is not None,
        typed_notes=[*notes, suspicion] if suspicion else notes,
        analysis=DayAnalysis(boards, steps, survivors),
    )


def verdict_on_patterns(reading: Reading, day: int | None, options: CheckedOptions) -> Verdict:
    """Rows that are no whole game can only rule words out."""
    note = "These are patterns and no whole grid, so all that we can list is the words that can show them."
    trusting = copy(options)
    trusting.method = "eliminate"
    trusting.frequency_threshold = 1
    trusting.score_threshold = strength(ROW[0])
    verdict = verdict_on(Boards(KnownDay(day, [], options.estimator)), reading, trusting)
    return replace(verdict, typed_notes=[Note(note), *verdict.typed_notes])


def _by_likelihood(verdict: Verdict, boards: Boards, options: CheckedOptions) -> Verdict:
    known = boards.known
    posterior, notes = checked_against(known, options.played)
    analysis = DayAnalysis(boards, verdict.steps, posterior)
    ranking = analysis.ranking(options.top or len(posterior.crowds) or _TOP) if len(posterior.words) else {}
    if code := posterior.other_game:
        looks = f"These grids look more like {game_named(code).title} than the English Wordle."
        notes.append(Note(looks, "other game", game=code))
    elif ranking and posterior.doubt > 0.5:
        notes.append(Note("No word fits these grids well. They may be of another language.", "language"))
    return replace(
        verdict,
        candidates=[Candidate(word, probability) for word, probability in ranking.items() if probability],
        crowds=posterior.crowds,
        doubt=round(posterior.doubt, 4),
        history=known.estimator.uses_history(known.day),
        typed_notes=notes,
        analysis=analysis,
    )


def _suspicion(
    known: KnownDay, options: CheckedOptions, chances: Floats, survivors: Ints, steps: list[Step]
) -> Note | None:
    """One fake pattern can rule out the answer and leave no trace. `chances` are the player model's."""
    allowed = options.estimator.allowed
    best = int(chances.argmax())
    suspect = "This result is suspect"
    if not chances.any():
        return Note(f"{suspect}: the grids fit no word. They may be from another game, or made up.")
    if chances[best] < 0.5 or chances[survivors].sum() > _SUSPECT:
        return None
    if allowed is not None and not allowed[best]:
        return Note(f"{suspect}: your own guesses rule out the likeliest word. Check their colours.")
    usual = eliminator.default_frequency_threshold(len(known.shares))
    topic: Topic = "low threshold" if (options.frequency_threshold or usual) < usual else "other method"
    possible = possible_patterns(options.words)[:, best]
    step = next((each for each in steps if not (each.set_aside or possible[PATTERN[each.row]])), None)
    which = f" It is {squares(step.row)}, in {counted(step.grids, 'grid')}." if step else ""
    return Note(
        f"{suspect}: a fake pattern has probably ruled out the answer.{which}", topic, threshold=usual
    )


_WITNESSES = 5
_PARTICLES = 8, 64  # for a first pass over all grids, and for a second over those that seemed fake


@dataclass
class DayAnalysis:
    boards: Boards
    steps: list[Step]  # of the eliminator
    outcome: Posterior | Ints  # the likelihood method's posterior, or the eliminator's survivors
    _story: Story | None = None

    @property
    def known(self) -> KnownDay:
        return self.boards.known

    @property
    def game(self) -> Game:
        return self.boards.words.game

    def ranking(self, top: int | None = None) -> dict[str, float]:
        words = self.boards.words.words
        outcome = self.outcome
        if not isinstance(outcome, Posterior):
            first = outcome
            of_word = np.bincount(outcome, minlength=len(words)) * (SUREST / len(outcome))
        elif top and top <= len(outcome.words):
            best = zip(outcome.words[:top], outcome.probabilities, strict=False)
            return {words[at]: rounded(probability) for at, probability in best}
        else:
            first = outcome.words
            of_word = all_probabilities(self.known.estimator, outcome, self.known.day)
        order = dict.fromkeys([*first.tolist(), *np.argsort(-of_word, kind="stable").tolist()])
        return {words[at]: rounded(of_word[at]) for at in list(order)[:top]}

    def accepted(self, word: str) -> str:
        return self.boards.words.accepted(word)

    def story(self) -> Story | None:
        if self._story is None and isinstance(self.outcome, Posterior) and len(self.outcome.words):
            self._story = story_of(self.boards, self.outcome)
        return self._story

    def duel(self, word: str | None) -> Duel:
        words = self.boards.words
        asked = None if word is None else words.find(word)
        posterior = self.outcome if isinstance(self.outcome, Posterior) else None
        if posterior and not len(posterior.words):
            raise InputError("These grids fit no word, so there is none to compare.")
        leaders = [words.index[each] for each in self.ranking(2)]
        ours = leaders[0]
        rival = leaders[-1] if asked is None or asked == ours else asked
        duel = duel_of(self.boards, posterior, ours, rival)
        return duel._replace(is_survivor=not posterior and rival in self.outcome, is_about_ours=asked == ours)

    def witnesses(self) -> list[Witness]:
        posterior = self.outcome
        if not isinstance(posterior, Posterior) or len(posterior.words) < 2:
            return []
        first, second = posterior.played + posterior.scenario.fake
        telling = np.argsort(-np.abs(np.log(first / second)), kind="stable")[:_WITNESSES]
        shares = posterior.evidence.shares
        return [Witness(shares[at].rows, float(f"{first[at] / second[at]:.3g}")) for at in telling]

    def fakes(self) -> list[Rows]:
        """The grids judged fake among all the day's, though the verdict may rest on a sample of them."""
        posterior = self.outcome
        if not isinstance(posterior, Posterior):
            return []
        if not len(posterior.words):
            return sorted(share.rows for share in self.known.shares)
        named = posterior.named
        estimator = self.known.estimator
        copies = Counter(Share(None, share.rows, share.hard) for share in self.known.shares)
        fitting = ~is_fake(posterior.played[: len(named)].mean(axis=0), posterior.scenario)
        cleared = {share.rows for share in compress(posterior.evidence.shares, fitting)}
        doubted = [share for share in copies if share.rows not in cleared]
        for size in _PARTICLES:
            parts = [doubted[at : at + MOST_GRIDS] for at in range(0, len(doubted), MOST_GRIDS)]
            doubted = []
            for part in parts:
                evidence = evidence_of(part, None, estimator.parameters)
                ratios = likelihood_ratios(estimator, evidence, self.known.day, named, size)
                played = ratios.played(estimator.parameters.mixture).mean(axis=0)
                doubted += compress(evidence.shares, is_fake(played, posterior.scenario))
        return sorted(share.rows for share in doubted for _ in range(copies[share]))
