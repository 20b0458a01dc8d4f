"""Slow, obvious twins of the kernels."""

import math
from collections import Counter

import numpy as np

from reverse_wordle.kernels.moves import TABLE_OF_TURN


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


class Player:
    """The player model in words and sets. It reads a model's weights and classifier."""

    def __init__(self, model, words):
        self.model, self.words = model, words
        self.leanings, self.favourites = 0, []
        self.weights = [
            {
                word: float(model.weights[slot // 64])
                for word, slot in zip(words, slots, strict=True)
                if slot >= 0
            }
            for slots in model.word_slots
        ]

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
            table = self.weights[TABLE_OF_TURN[turn, int(kind >= 5)]]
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
        units = (np.array([*features, 1]) @ self.model.hidden_layer).clip(0)
        odds = np.exp(self.model.output_layer @ [*units, 1] + self.leanings) * [
            bool(words) for words in members
        ]
        return members, features, odds / (odds.sum() or 1)

    def next_words(self, guesses, kinds, rows, hard):
        """Each word that may come next, with its chance and its kind."""
        following = self._anyones_words(guesses, kinds, rows, hard)
        favourites = self.favourites[len(guesses)] if len(guesses) < len(self.favourites) else []
        freedom = 1 - sum(chance for _, chance in favourites)
        return {
            word: (
                freedom * chance + sum(favour for favourite, favour in favourites if favourite == word),
                kind,
            )
            for word, (chance, kind) in following.items()
        }

    def _anyones_words(self, guesses, kinds, rows, hard):
        if not guesses:
            return {word: (weight, None) for word, weight in self.weights[0].items()}
        members, _, chances = self.prepare_turn(guesses, kinds, rows, hard)
        return {
            word: (chances[kind] * weight / total, kind)
            for kind, words in enumerate(members)
            for total in [sum(words.values())]
            for word, weight in words.items()
        }

    def games(self, answer, rows, hard, guesses=(), kinds=()):
        """Every game that gives these rows, with its chance."""
        if len(guesses) == len(rows):
            return {guesses: 1.0}
        found = {}
        for word, (chance, kind) in self.next_words(guesses, list(kinds), rows, hard).items():
            if score(word, answer) == rows[len(guesses)]:
                later = self.games(answer, rows, hard, (*guesses, word), (*kinds, kind) if guesses else ())
                found |= {game: chance * rest for game, rest in later.items()}
        return found


def split_cost(patterns, weights, costs):
    groups = Counter()
    for pattern, weight in zip(patterns, weights, strict=True):
        groups[pattern] += weight
    return sum(costs[weight] for weight in groups.values())
