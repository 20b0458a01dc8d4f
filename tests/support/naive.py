"""Slow, obvious twins of the kernels. They work on plain words, and import nothing that they check."""

import math
from collections import Counter
from itertools import chain, repeat
from statistics import fmean

import numpy as np


def score(guess, answer):
    spare = Counter(a for g, a in zip(guess, answer, strict=True) if g != a)
    marks = ""
    for g, a in zip(guess, answer, strict=True):
        if g == a:
            marks += "g"
        elif spare[g] > 0:
            spare[g] -= 1
            marks += "y"
        else:
            marks += "b"
    return marks


def eliminate(words, rows):
    """The survivors, and after each row how many were left and whether it was set aside."""
    alive, steps = list(words), []
    for row in rows:
        kept = [answer for answer in alive if any(score(guess, answer) == row for guess in words)]
        alive = kept or alive
        steps.append((len(alive), not kept))
    return alive, steps


def rounded_weights(weights, group_sizes, tail):
    """A table as it is played: without its lightest `tail`, and with like weights replaced by their mean."""
    ranked, kept = sorted(weights, key=weights.get, reverse=True), []
    for word in ranked:
        if not tail or sum(map(weights.get, kept)) < (1 - tail) * sum(weights.values()):
            kept.append(word)
    total, rounded = sum(map(weights.get, kept)), {}
    for size in chain(group_sizes, repeat(64)):
        group, kept = kept[:size], kept[size:]
        if not group:
            return rounded
        rounded |= dict.fromkeys(group, fmean(map(weights.get, group)) / total)


class Player:
    """The player model in words and sets, from a weight for each word in each table and the two layers."""

    def __init__(self, words, weights, hidden_layer, output_layer):
        self.words, self.hidden_layer, self.output_layer = words, hidden_layer, output_layer
        self.leanings, self.favourites, self.boosts = np.zeros((6, 13)), [], {}
        self.weights = {}
        for name, table in weights.items():
            if name == "opener":
                sizes, tail = [1] * 32 + [4] * 16 + [16] * 16 + [32] * 8, 0.002
            else:
                sizes, tail = [8] * 4 + [16] * 6 + [32] * 8, 0.01 if "stray" in name else 0
            self.weights[name] = rounded_weights(table, sizes, tail)

    def table(self, turn, strays):
        if strays:
            return self.weights["second stray" if turn == 1 else "later stray"]
        return self.weights[{1: "second", 2: "third"}.get(turn, "later")]

    @staticmethod
    def clues(guesses, rows):
        greens, least, exact, misplaced = {}, Counter(), set(), set()
        for guess, row in zip(guesses, rows, strict=False):
            shown = Counter(letter for letter, mark in zip(guess, row, strict=True) if mark != "b")
            least |= shown
            for place, (letter, mark) in enumerate(zip(guess, row, strict=True)):
                if mark == "g":
                    greens[place] = letter
                elif shown[letter]:
                    misplaced.add((place, letter))
                if mark == "b":
                    exact.add(letter)
        return greens, least, exact, misplaced

    @staticmethod
    def kind(word, clues):
        greens, least, exact, misplaced = clues
        keeps_greens = all(word[place] == letter for place, letter in greens.items())
        has_found = Counter(word) >= least
        greys = sum(word.count(letter) > least[letter] for letter in exact)
        if keeps_greens and has_found:
            return 4 if greys > 1 else 2 * greys + any(pair in misplaced for pair in enumerate(word))
        if greys:
            return 9 if keeps_greens else 10 if greys == 1 else 11
        if not set(word) & set(least):
            return 5
        return 6 if keeps_greens else 7 if has_found else 8

    def prepare_turn(self, guesses, kinds, rows, hard):
        """The words of each kind with their weights, the classifier's inputs, and each kind's chance."""
        turn, clues = len(guesses), self.clues(guesses, rows)
        members = [{} for _ in range(12)]
        for word in set(self.words) - set(guesses):
            kind = self.kind(word, clues)
            table = self.table(turn, kind >= 5)
            if word in table:
                members[kind][word] = table[word]
        greens, found = len(clues[0]), clues[1].total()
        features = [
            *(math.log(sum(words.values()) + 1e-7) / 4 + 2 for words in members),
            *(kinds[-1:] == [kind] for kind in range(12)),
            *(turn == each for each in range(1, 6)),
            *(hard, greens / 2, (found - greens) / 2, len(set("".join(guesses))) / 10),
            *(sum(kind >= 5 for kind in kinds), sum(0 < kind < 5 for kind in kinds)),
            *(turn > 1 and rows[turn - 1] == rows[turn - 2], greens == 4),
        ]
        units = (np.array([*features, 1]) @ self.hidden_layer).clip(0)
        odds = np.exp(self.output_layer @ [*units, 1] + self.leanings[turn][:12]) * [
            bool(words) for words in members
        ]
        return members, features, odds / (odds.sum() or 1)

    def next_words(self, guesses, kinds, rows, hard, answer=None):
        """Each word that may come next, with its chance and its kind."""
        following = self._anyones_words(guesses, kinds, rows, hard, answer)
        listed = self.favourites[len(guesses)] if len(guesses) < len(self.favourites) else []
        favourites = [(word, chance) for word, chance, after in listed if after in (None, *guesses[:1])]
        freedom = 1 - sum(chance for _, chance in favourites)
        return {
            word: (
                freedom * chance + sum(favour for favourite, favour in favourites if favourite == word),
                kind,
            )
            for word, (chance, kind) in following.items()
        }

    def _anyones_words(self, guesses, kinds, rows, hard, answer):
        if not guesses:
            return {word: (weight, None) for word, weight in self.weights["opener"].items()}
        members, _, chances = self.prepare_turn(guesses, kinds, rows, hard)
        skill = math.exp(self.leanings[len(guesses)][12]) - 1
        following = {}
        for kind, words in enumerate(members):
            own = {
                word: weight * (1 + self.boosts.get(word, 0) + skill * (word == answer))
                for word, weight in words.items()
            }
            total = sum(own.values())
            following |= {word: (chances[kind] * weight / total, kind) for word, weight in own.items()}
        return following

    def games(self, answer, rows, hard, guesses=(), kinds=()):
        """Every game that gives these rows, with its chance."""
        if len(guesses) == len(rows):
            return {guesses: 1.0}
        found = {}
        for word, (chance, kind) in self.next_words(guesses, list(kinds), rows, hard, answer).items():
            if score(word, answer) == rows[len(guesses)]:
                later = self.games(answer, rows, hard, (*guesses, word), (*kinds, kind) if guesses else ())
                found |= {game: chance * rest for game, rest in later.items()}
        return found


def split_cost(guess, weights, costs):
    """`weights` is by answer."""
    groups = Counter()
    for answer, weight in weights.items():
        groups[score(guess, answer)] += weight
    return sum(costs[weight] for weight in groups.values())


def row_weights(answer, weights):
    """For each row, the weight of the guesses that give it."""
    sums = Counter()
    for guess, weight in weights.items():
        sums[score(guess, answer)] += weight
    return sums


def turn_values(typed, answer, weights, played, coefficients):
    """For each turn, the mean of the guesses still needed over the possible answers, and the real number."""

    def needed(guess, truth, most):
        if guess == truth:
            return 0
        left = [weights[word] for word in weights if score(guess, word) == score(guess, truth)]
        bits = -sum(weight / sum(left) * math.log2(weight / sum(left)) for weight in left)
        features = 1 - max(left) / sum(left), bits, bits**2
        return min(1 + sum(map(math.prod, zip(coefficients, features, strict=True))), most)

    values = []
    for turn, guess in enumerate(typed, played):
        mean = fmean([needed(guess, word, 6 - turn) for word in weights], list(weights.values()))
        values.append((mean, needed(guess, answer, 6 - turn)))
        weights = {word: weights[word] for word in weights if score(guess, word) == score(guess, answer)}
    return values
