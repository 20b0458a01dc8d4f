"""What the grids say for one word against another, in a form that anyone can check by hand."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from harvest.share import WIN, Share, squares
from harvest.tabular import counted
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
from reverse_wordle.engine.model.prior import UNUSED
from reverse_wordle.report.crude import masked
from reverse_wordle.report.display import percent, rounded
from reverse_wordle.report.story import Fact, Testimony, Why

WORTH_SAYING = 1.5  # to 1
_DECISIVE = 1000.0  # to 1, for a row that no guess gives; it may still be a slip or a fake
_HABIT = 10.0  # to 1, for a usual opener; people do stray from it
_RARER = 4  # times less often typed, for a word that is called rarer
_EVERYDAY = 4.2  # on the Zipf scale; nobody would call such a word rare, however seldom it is typed
_EXPLAINED = 1.5  # counts of words are given as the cause only if they explain the odds within this factor
_NAMED, _MOST_LISTED = 2, 60


def facts_of(boards: Boards, place: int, word: int, rival: int) -> list[Fact]:
    """The rows of a grid that speak for `word`, the most telling first."""
    rows = boards.known.shares[place].rows
    last_turns = {row: turn for turn, row in enumerate(rows) if row != WIN}
    found = (
        _fact(boards, place, turn, word, rival) for turn in {0, *last_turns.values()} if rows[turn] != WIN
    )
    best = {each.row: each for each in sorted(filter(None, found), key=lambda each: each.strength)}
    return sorted(best.values(), key=lambda each: -each.strength)


class _Side(NamedTuple):
    """The words that give a row under one answer, the most usual first."""

    name: str
    words: Ints
    weights: Floats


def _fact(boards: Boards, place: int, turn: int, word: int, rival: int) -> Fact | None:
    rows = boards.known.shares[place].rows
    row, repeats = rows[turn], rows[:turn].count(rows[turn])
    ours, theirs = (_Side(boards.name(each), *boards.giving(row, each, turn)) for each in (word, rival))
    opener = boards.usual_opener(place) if turn == 0 else None
    if len(ours.words) <= repeats or (opener is not None and opener in theirs.words):
        return None
    # A row that came before has used up the most usual word.
    strength = min(ours.weights[repeats:].sum() / max(theirs.weights[repeats:].sum(), 1e-30), _DECISIVE)
    if opener is not None and opener in ours.words and len(theirs.words):
        strength, first = max(strength, _HABIT), opener
        instead = squares(score(boards.words.words[opener], boards.words.words[rival]))
        usual = f"{boards.grid_name(place)} seems to open with {boards.name(opener)}"
        sentence = (
            f"{usual}, which gives {squares(row)} under {ours.name}, but {instead} under {theirs.name}."
        )
    elif strength >= WORTH_SAYING:
        first = boards.words.index.get(boards.board(place, word).rows[turn][0].word, int(ours.words[0]))
        sentence = f"{squares(row)} {_contrast(boards, ours, theirs, first, repeats, strength)}."
    else:
        return None
    listed = [first, *(each for each in ours.words[:_MOST_LISTED] if each != first)]
    return Fact(
        row=row,
        word=boards.words.words[word],
        rival=boards.words.words[rival],
        sentence=sentence,
        strength=float(f"{strength:.3g}"),
        count=len(ours.words),
        rival_count=len(theirs.words),
        all_words=tuple(boards.words.words[at] for at in listed[:_MOST_LISTED]),
        all_rival_words=tuple(boards.words.words[at] for at in theirs.words[:_MOST_LISTED]),
    )


def _contrast(
    boards: Boards, ours: _Side, theirs: _Side, on_board: int, repeats: int, strength: float
) -> str:
    """The plainest true cause. It names only words that give the row under our word alone."""
    is_ours_alone = ~np.isin(ours.words, theirs.words)
    needed = theirs.words[repeats:]
    is_more_usual = is_ours_alone & (ours.weights >= _RARER * theirs.weights[repeats:].max(initial=0))
    is_rarer = (
        is_more_usual.any()
        and on_board not in ours.words[is_ours_alone & ~is_more_usual]
        and boards.words.commonness[needed[:1]].max(initial=0) < _EVERYDAY
    )
    named = ours.words[is_more_usual if is_rarer else is_ours_alone]
    # The word on the grid's board comes first, so that a reader finds it there.
    named = np.append(named[named == on_board], named[named != on_board][: _NAMED - (on_board in named)])
    can_be = f"can be {_names(boards, named)} under {ours.name}"
    if not len(theirs.words):
        return f"{can_be}, but {boards.no_guess} gives it under {theirs.name}"
    if not len(needed):
        only = _names(boards, theirs.words)
        return f"comes {repeats + 1} times, and {can_be}. Under {theirs.name}, only {only} can give it"
    if is_rarer:
        again = f"after {_names(boards, theirs.words[:repeats])} " if repeats else ""
        rarer = _names(boards, needed[:_NAMED])
        return f"{can_be}, but under {theirs.name} {again}it needs rarer words, the likes of {rarer}"
    if len(ours.words) >= max(strength / _EXPLAINED, 2) * len(theirs.words):
        counts = f"{len(ours.words):,} words give it there, and {len(theirs.words):,} under {theirs.name}"
        return f"{can_be}: {counts}, such as {boards.name(needed[0])}"
    others = f"Under {theirs.name} it takes other words, such as {_names(boards, needed[:_NAMED])}"
    times = f"{strength:.1f}" if strength < 10 else f"{strength:.0f}"
    return f"{can_be}. {others}, and all of those together are typed {times} times less often"


def _names(boards: Boards, words: Ints) -> str:
    """A masked word is named only if there is no other."""
    names = list(map(boards.name, words))
    return " or ".join([each for each in names if "*" not in each] or names)


def ignored_clue(words: tuple[str, ...], answer: str) -> tuple[str, str] | None:
    """The first word of a game that goes against an earlier row, and how."""
    for turn, word in enumerate(words[:-1] if words[-1] == answer else words):
        for earlier in words[:turn]:
            for at, (letter, mark) in enumerate(zip(earlier, score(earlier, answer), strict=True)):
                if letter not in answer and letter in word:
                    return word, f"tries the grey {letter.upper()} again"
                if mark == "y" and word[at] == letter:
                    return word, f"leaves the yellow {letter.upper()} where it was"
    return None


_NEAR_TIE = 4  # to 1
_WORTH_EXPLAINING = 0.001  # the probability of a word that some row seems to rule out
_PARTICLES, _FEWEST_PARTICLES = 2000, 16  # over all grids, and for each
_MOST_EXPLAINED, _ROUGH_PARTICLES = 15, 200  # the other grids of a crowd get rough words and no reason
_UNEXPLAINED = 3  # the factor by which a grid's odds may exceed those of its facts
_MOST_FACTS = 3  # in one reason
_MOST_UNSAMPLED = 30  # grids with an impossible row, beyond those that the verdict rests on


def why_not(boards: Boards, posterior: Posterior | None, ours: int, rival: int) -> Why:
    """Without a posterior, as for the eliminator, only impossible rows speak."""
    known, shares = boards.known, boards.known.shares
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
    explained = sorted(places, key=lambda place: -abs(np.log(ratios.get(place, 1.0))))[:_MOST_EXPLAINED]
    for place in places:
        ratio, share = ratios.get(place, 1.0), shares[place]
        row = max(against[place], key=posted.__getitem__, default=None)
        if place in explained:
            words, rival_words = (boards.board(place, word).words for word in (ours, rival))
        else:
            words, rival_words = (
                boards.new_board(place, word, _ROUGH_PARTICLES).words for word in (ours, rival)
            )
        reason = _reason(boards, place, ratio, ours, rival) if place in explained else ""
        grids.append(
            Testimony(
                share.player, share.rows, ratio, words, rival_words, row, reason, boards.grid_name(place)
            )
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
        first = next(place for place, rows in enumerate(against) if row in rows)
        verb = "posted" if boards.known.shares[first].player else "has"
        who = f"{boards.grid_name(first)} {verb}" if count == 1 else f"{count:,} people posted"
        yield f"{who} {squares(row)}, which {boards.no_guess} gives against {boards.name(rival)}."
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
    if is_ruled_out and chance >= _WORTH_EXPLAINING:
        yield f"So {second} needs a slip or a fake, and those do happen."
    is_tied = best < _NEAR_TIE * chance
    chances = f"{first} has {percent(best)}, and {second} {percent(chance)}."
    yield f"It is a near tie: {chances}" if is_tied else chances
    if not is_ruled_out and max(prior_ratio, 1 / prior_ratio) >= WORTH_SAYING:
        likelier, other = pair if prior_ratio > 1 else pair[::-1]
        history = known.estimator.history
        used = history.before(known.day) != UNUSED if history and known.day is not None else None
        is_repeat = used is not None and used[other] and not used[likelier]
        cause = "was an answer before" if is_repeat else "is a less likely choice of answer"
        odds = _to_one(max(prior_ratio, 1 / prior_ratio))
        yield f"Before any grid it was {odds} for {boards.name(likelier)}, as {boards.name(other)} {cause}."
    if is_tied and not is_ruled_out:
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
    helps = (
        f"The grid of somebody whose usual opener has {' or '.join(map(str.upper, letters[:3]))} would help."
    )
    settles = f"A grid with {squares(row)} would settle it, as only {boards.name(word)} can show that."
    return (
        " ".join([*([settles] if weight else []), *([helps] if letters else [])]) or "More grids would help."
    )


def _reason(boards: Boards, place: int, ratio: float, ours: int, rival: int) -> str:
    """As many of the grid's facts as it takes to account for its odds."""
    odds = max(ratio, 1 / ratio)
    if odds < WORTH_SAYING:
        return ""
    likely, unlikely = (ours, rival) if ratio > 1 else (rival, ours)
    said, left = list[str](), odds
    for fact in facts_of(boards, place, likely, unlikely)[:_MOST_FACTS]:
        if not said or left >= WORTH_SAYING:
            said.append(fact.sentence)
            left /= fact.strength
    oddity = _about_the_game(boards, place, likely, unlikely) if left >= WORTH_SAYING else []
    if not (said or oddity):
        return ""
    # A figure that the words cannot account for would only ask to be believed.
    figure = _to_one(odds) if left <= _UNEXPLAINED * (1 + len(oddity)) else "It speaks"
    return " ".join([f"{figure} for {boards.name(likely)}.", *said, *oddity])


def _about_the_game(boards: Boards, place: int, likely: int, unlikely: int) -> list[str]:
    """What is odd about the whole game under the `unlikely` word, and not under the other."""
    good, bad = (boards.board(place, word).words for word in (likely, unlikely))
    name = boards.name(unlikely)
    if not bad:
        return [f"We find no sensible game that gives these rows under {name}."]
    slip = ignored_clue(bad, boards.words.words[unlikely])
    if not (slip and good) or ignored_clue(good, boards.words.words[likely]):
        return []
    word = masked(slip[0], boards.words.game.code).upper()
    row = squares(score(slip[0], boards.words.words[unlikely]))
    return [f"Under {name}, {row} takes a word such as {word}, which {slip[1]}."]
