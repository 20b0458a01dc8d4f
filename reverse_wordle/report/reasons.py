"""The sentences of a verdict's story, and of why it is not another word."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from harvest.games import Game
from harvest.share import squares
from harvest.tabular import counted
from reverse_wordle.report.crude import masked
from reverse_wordle.report.display import percent
from reverse_wordle.report.facts import (
    LITTLE,
    WORTH_SAYING,
    Contrast,
    Duel,
    Grounds,
    Outset,
    Stage,
    Story,
    Weighing,
)
from reverse_wordle.report.story import Candidate, Chapter, Why

_NEAR_TIE = 4  # to 1
_WORTH_EXPLAINING = 0.001  # the probability of a word that some row seems to rule out


@dataclass(frozen=True)
class Narrator:
    game: Game

    def chapters(self, story: Story) -> Iterator[Chapter]:
        """The first is of what was known before any grid. Only the last one's figure is more than rough."""
        yield Chapter(_before_any_grid(story.outset), story.outset.leaders, grids=0)
        ending = self._ending(story.leaders[0])
        for stage in story.stages:
            is_last = stage is story.stages[-1] and not story.untold
            contrast = stage.contrast
            fact = replace(contrast.fact, sentence=self._sentence(contrast)) if contrast else None
            said = fact.sentence if fact else self._without_fact(stage)
            if stage.gainer:
                said += f" But as a whole, the grid suits {self._name(stage.gainer)} better."
            yield Chapter(
                f"{said} {ending if is_last else self._so_far(stage)}",
                stage.leaders,
                stage.share.player,
                stage.share.rows,
                stage.words,
                name=stage.name,
                chances=stage.chances,
                fact=fact,
            )
        if story.untold:
            rest = f"Those grids did most. The other {story.untold:,} follow. {ending}"
            yield Chapter(rest, story.leaders, grids=story.untold)

    def decided(self, story: Story) -> list[str]:
        return [f"{each.grid_name}: {self._sentence(each)}" for each in story.deciding]

    def why(self, duel: Duel) -> Why:
        grids = [
            replace(grid, reason=self._reason(grounds)) if grounds else grid for grid, grounds in duel.grids
        ]
        sentences = list(self._ruled_out(duel))
        if duel.weighing:
            sentences += self._weighed(duel, duel.weighing)
        elif not sentences:
            sentences = [
                f"No posted row rules out {self._name(duel.rival)} and spares {self._name(duel.ours)}."
            ]
        elif duel.is_survivor:
            sentences.append(
                "The eliminator kept it, since it trusts only patterns that pass its thresholds."
            )
        probability = duel.weighing.probability if duel.weighing else None
        prior_ratio = duel.weighing.prior_ratio if duel.weighing else None
        return Why(duel.rival, duel.ours, probability, prior_ratio, sentences, grids, duel.is_about_ours)

    @property
    def _no_guess(self) -> str:
        return "no guess" if self.game.is_complete else "no word that we know"

    def _name(self, word: str) -> str:
        return masked(word, self.game.code).upper()

    def _names(self, words: Iterable[str]) -> str:
        """A masked word is named only if there is no other."""
        names = list(map(self._name, words))
        return " or ".join([each for each in names if "*" not in each] or names)

    def _sentence(self, found: Contrast) -> str:
        fact = found.fact
        row = squares(fact.row)
        ours = self._name(fact.word)
        theirs = self._name(fact.rival)
        can_be = f"can be {self._names(found.examples)} under {ours}"
        used_up = self._names(fact.all_rival_words[: found.repeats])
        needed = fact.all_rival_words[found.repeats :][:2]
        match found.cause:
            case "opener":
                habit = f"{found.grid_name} seems to open with {self._name(fact.all_words[0])}"
                return (
                    f"{habit}, which gives {row} under {ours}, but {squares(found.rival_row)} under {theirs}."
                )
            case "no word":
                return f"{row} {can_be}, but {self._no_guess} gives it under {theirs}."
            case "used up":
                only = f"Under {theirs}, only {used_up} can give it."
                return f"{row} comes {found.repeats + 1} times, and {can_be}. {only}"
            case "rarer":
                rarer = f"it needs rarer words, the likes of {self._names(needed)}"
                return f"{row} {can_be}, but under {theirs} {f'after {used_up} ' if used_up else ''}{rarer}."
            case "fewer":
                counts = f"{fact.count:,} words give it there, and {fact.rival_count:,} under {theirs}"
                return f"{row} {can_be}: {counts}, such as {self._name(needed[0])}."
            case "less typed":
                others = f"Under {theirs} it takes other words, such as {self._names(needed)}"
                times = f"{found.odds:.1f}" if found.odds < 10 else f"{found.odds:.0f}"
                return (
                    f"{row} {can_be}. {others}, and all of those together are typed {times} times less often."
                )

    def _without_fact(self, stage: Stage) -> str:
        word = self._name(stage.word)
        if not stage.words:
            return f"We find no game that gives this grid under {word}, so it may be a slip or a fake."
        if len(stage.share.rows) == 1:
            return "A hole in one says nothing unless we know the opener."
        if stage.gain > LITTLE:
            return f"No one row shows it, but together they speak for {word}."
        return f"This grid added little for {word}."

    def _so_far(self, stage: Stage) -> str:
        if not stage.leaders:
            return "No word fits so far."
        leader = stage.leaders[0]
        leads = f"So far {self._name(leader.word)} leads, with {_roughly(leader.probability or 0)}"
        if leader.word == stage.word:
            return f"{leads}."
        return f"{leads}, and {self._name(stage.word)} has {_roughly(stage.probability)}."

    def _ending(self, leader: Candidate) -> str:
        return f"{self._name(leader.word)} ends at {percent(leader.probability)}."

    def _ruled_out(self, duel: Duel) -> Iterator[str]:
        for row, count in duel.impossible.most_common(1):
            name, is_player = duel.first_with[row]
            one = f"{name} posted" if is_player else f"{name} has"
            who = one if count == 1 else f"{count:,} people posted"
            yield f"{who} {squares(row)}, which {self._no_guess} gives against {self._name(duel.rival)}."
        if len(duel.impossible) > 1:
            yield f"The same goes for {counted(len(duel.impossible) - 1, 'other row')}."

    def _weighed(self, duel: Duel, weighing: Weighing) -> Iterator[str]:
        ours, rival = self._name(duel.ours), self._name(duel.rival)
        if weighing.prior_ratio is None:
            yield f"Your own guesses rule out {rival}."
            return
        if weighing.are_both_played:
            yield f"Both were played: some of these people had {ours}, and others {rival}."
            return
        if duel.impossible and weighing.probability >= _WORTH_EXPLAINING:
            yield f"So {rival} needs a slip or a fake, and those do happen."
        is_tied = weighing.confidence < _NEAR_TIE * weighing.probability
        chances = f"{ours} has {percent(weighing.confidence)}, and {rival} {percent(weighing.probability)}."
        yield f"It is a near tie: {chances}" if is_tied else chances
        if duel.impossible:
            return
        odds = max(weighing.prior_ratio, 1 / weighing.prior_ratio)
        if odds >= WORTH_SAYING:
            likelier, other = (duel.ours, duel.rival) if weighing.prior_ratio > 1 else (duel.rival, duel.ours)
            is_repeat = weighing.used_before == {other}
            cause = "was an answer before" if is_repeat else "is a less likely choice of answer"
            favoured = f"{_to_one(odds)} for {self._name(likelier)}"
            yield f"Before any grid it was {favoured}, as {self._name(other)} {cause}."
        if is_tied:
            yield " ".join(self._what_would_settle(duel, weighing)) or "More grids would help."

    def _what_would_settle(self, duel: Duel, weighing: Weighing) -> Iterator[str]:
        if weighing.settling:
            row, word = weighing.settling
            yield f"A grid with {squares(row)} would settle it, as only {self._name(word)} can show that."
        if letters := [letter.upper() for letter in sorted(set(duel.ours) ^ set(duel.rival))]:
            yield f"The grid of somebody whose usual opener has {' or '.join(letters[:3])} would help."

    def _reason(self, grounds: Grounds) -> str:
        figure = _to_one(grounds.odds) if grounds.odds else "It speaks"
        said = [f"{figure} for {self._name(grounds.word)}.", *map(self._sentence, grounds.contrasts)]
        rival = self._name(grounds.rival)
        if grounds.lacks_game:
            said.append(f"We find no sensible game that gives these rows under {rival}.")
        if grounds.ignored_clue:
            word, row, letter, is_grey = grounds.ignored_clue
            how = "tries the grey {} again" if is_grey else "leaves the yellow {} where it was"
            takes = f"{squares(row)} takes a word such as {self._name(word)}"
            said.append(f"Under {rival}, {takes}, which {how.format(letter.upper())}.")
        return " ".join(said)


def _before_any_grid(outset: Outset) -> str:
    could_be = f"Before any grid, it could be any of {counted(outset.possible, 'word')}"
    used = f" The {outset.used:,} that we know were answers before count for less." if outset.used else ""
    return f"{could_be}, and nine times in ten it is one of {outset.likely:,}.{used}"


def _roughly(chance: float) -> str:
    if chance > 0.99:
        return "over 99%"
    return "under 1%" if chance <= 0.01 else f"about {chance:.0%}"


def _to_one(ratio: float) -> str:
    return f"{ratio:.1f} to 1" if ratio < 10 else f"{float(f'{ratio:.2g}'):,.0f} to 1"
