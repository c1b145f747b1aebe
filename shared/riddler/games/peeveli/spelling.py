"""Guessers who lack the word list, and go by a feel for the language instead.

What they miss depends on the word, and hardly on the other candidates: they try letter after letter
until they come to the one that they least expect. Against them, odd words are worth keeping alive.
"""

from collections import Counter
from collections.abc import Container, Iterator
from functools import cache
from itertools import count
from math import exp, fsum, gcd, log
from operator import mul
from typing import NamedTuple

from riddler.games.peeveli.options import HIDDEN
from riddler.games.peeveli.search import Budget, Search, sample
from riddler.words.index import Index

EDGE = "\n"  # what stands before and after a word, as it does in an index
UNSEEN = 0.5  # added to each count, so that no pair is unthinkable
SUSPECTS = 100  # words of a family that are looked at
PLAIN = 0.2  # how far even a speller goes by frequency alone, since neighbours start out hidden
SPREAD = 0.7  # misses by which a word's cost may differ from the forecast


class Feel:
    """Which letters are common and which go together, learnt from so many `pairs` of neighbours."""

    def __init__(self, index: Index, alphabet: str, pairs: int, budget: Budget) -> None:
        least = 1 + len(index.text) // pairs
        stride = next(n for n in count(least) if gcd(n, index.length + 1) == 1)  # visits each place
        budget.spend(len(index.text) / stride / 2)
        self._pairs = Counter(zip(index.text[::stride], index.text[1::stride], strict=False))
        self._letters: Counter[str] = Counter()
        for (first, _), times in self._pairs.items():
            self._letters[first] += times
        self._total = self._letters.total()
        self._following = cache(
            lambda b: [(self._letters[c] + 1) * self._lift(b, c) for c in alphabet]
        )
        self._preceding = cache(lambda a: [self._lift(c, a) for c in alphabet])
        self._expected: dict[tuple[str, str], dict[str, float]] = {}
        self.alphabet, self.budget = alphabet, budget

    def expects(self, before: str = HIDDEN, after: str = HIDDEN) -> dict[str, float]:
        """A weight for each letter in a place with these neighbours."""
        if (before, after) not in self._expected:
            self.budget.spend(10 + 1.5 * len(self.alphabet))
            weights = map(mul, self._following(before), self._preceding(after))
            self._expected[before, after] = dict(zip(self.alphabet, weights, strict=True))
        return self._expected[before, after]

    def suggests(self, pattern: str, tried: Container[str]) -> dict[str, float]:
        """How many hidden places of `pattern` each untried letter may be expected to fill."""
        places = {letter: 0.0 for letter in self.alphabet if letter not in tried}
        gaps = Counter((b, a) for b, here, a in _with_neighbours(pattern) if here == HIDDEN)
        for neighbours, times in gaps.items():
            self.budget.spend(2 * len(places))
            weights = self.expects(*neighbours)
            total = sum(weights[letter] for letter in places)
            for letter in places:
                places[letter] += times * weights[letter] / total
        return places

    def _lift(self, first: str, second: str) -> float:
        """How many times oftener two letters are neighbours than chance would have it."""
        if HIDDEN in (first, second):
            return 1
        by_chance = self._letters[first] * self._letters[second] / self._total
        return (self._pairs[first, second] + UNSEEN) / (by_chance + UNSEEN)


class Misses(NamedTuple):
    by_habit: float  # going by the frequency of letters, to which JAZZ is hard
    by_spelling: float  # minding the neighbours too, to which QUIZ is easier than IRAQI


class Oddness:
    """What words will cost such guessers, who have the `untried` letters left."""

    def __init__(self, feel: Feel, untried: list[str]) -> None:
        self.feel = feel
        self.untried = sorted(untried, key=feel.expects().__getitem__)  # the rarest first
        self._turns: dict[tuple[str, str, str], float] = {}
        self._plain = {c: self._turn(HIDDEN, c, HIDDEN) for c in untried}

    def of_family(self, search: Search) -> Misses:
        """The misses on its hardest words, which are sought among those with the rarest letters."""
        suspects = 0
        for letter in self.untried:
            if 2 * suspects.bit_count() < SUSPECTS:
                suspects |= search.having.get(letter, 0)
        words = sample(search.index, suspects or search.everything, SUSPECTS)
        by_habit, by_spelling = zip(*map(self.of_word, words), strict=True)
        unseen = SPREAD * log(max(1, suspects.bit_count() / len(words)))  # those not sampled
        return Misses(_soft_max(by_habit) + unseen, _soft_max(by_spelling) + unseen)

    def of_word(self, word: str) -> Misses:
        """Every guess up to the word's last-found letter is a miss, but for its own letters."""
        self.feel.budget.spend(15 + 3 * len(word))
        spelt: dict[str, float] = {}
        for before, c, after in _with_neighbours(word):
            if (
                c in self._plain
            ):  # a letter is found at its likeliest place, and is no clue to itself
                turn = self._turn(before.replace(c, HIDDEN), c, after.replace(c, HIDDEN))
                spelt[c] = min(turn, spelt.get(c, turn))
        by_habit = max((self._plain[c] for c in spelt), default=0)
        by_spelling = max(
            (PLAIN * self._plain[c] + (1 - PLAIN) * spelt[c] for c in spelt), default=0
        )
        return Misses(max(0, by_habit - len(spelt)), max(0, by_spelling - len(spelt)))

    def _turn(self, before: str, letter: str, after: str) -> float:
        """At which guess `letter` comes, on average. One twice as likely is first 4 times in 5."""
        if (before, letter, after) not in self._turns:
            self.feel.budget.spend(10 + len(self.untried))
            weights = self.feel.expects(before, after)
            own = weights[letter]
            ahead = sum(1 / (1 + (own / weights[c]) ** 2) for c in self.untried if c != letter)
            self._turns[before, letter, after] = 1 + ahead
        return self._turns[before, letter, after]


def _soft_max(misses: tuple[float, ...]) -> float:
    """The most, and a little more for each rival: of several hard words, one can be dodged to."""
    most = max(misses)
    return most + SPREAD * log(fsum(exp((each - most) / SPREAD) for each in misses))


def _with_neighbours(word: str) -> Iterator[tuple[str, str, str]]:
    return zip(EDGE + word[:-1], word, word[1:] + EDGE, strict=True)
