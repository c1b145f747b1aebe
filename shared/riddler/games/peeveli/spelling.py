"""Guessers who lack the word, and go by a feel for the language instead.

What they miss depends on the word, and hardly on the other candidates: they try letter after letter
until they come to the one that they least expect. Against them, odd words are worth keeping alive.
"""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from functools import cache, lru_cache
from itertools import compress, count
from math import gcd
from operator import mul
from typing import NamedTuple

from riddler.games.peeveli.options import HIDDEN
from riddler.games.peeveli.search import Budget
from riddler.words.index import Index

EDGE = "\n"  # what stands before and after a word, as it does in an index
PAIRS = 20_000  # of neighbouring letters, at most, to learn the language's spelling from
UNSEEN = 0.5  # added to each count, so that no pair is unthinkable
PLAIN = 0.2  # how far even a speller goes by frequency alone, since neighbours start out hidden


class Feel:
    """Which letters are common and which go together, learnt from the words of an index."""

    def __init__(self, index: Index, alphabet: str) -> None:
        self.alphabet = alphabet
        self._after: defaultdict[str, dict[str, int]] = defaultdict(dict)  # how often each follows
        self._before: defaultdict[str, dict[str, int]] = defaultdict(dict)
        for (first, second), times in _pairs(index).items():
            self._after[first][second] = self._before[second][first] = times
        self._letters = Counter({c: sum(after.values()) for c, after in self._after.items()})
        self._counts = [self._letters[c] for c in alphabet]
        self.following = lru_cache(64)(
            lambda b: list(map(mul, self._lifts(b, self._after), (n + 1 for n in self._counts)))
        )
        self.preceding = lru_cache(64)(lambda a: self._lifts(a, self._before))

    def expects(self, before: str = HIDDEN, after: str = HIDDEN) -> list[float]:
        """A weight for each letter of the alphabet, in a place with these neighbours."""
        return list(map(mul, self.following(before), self.preceding(after)))

    def suggests(self, pattern: str, tried: Container[str]) -> dict[str, float]:
        """How many hidden places of `pattern` each untried letter may be expected to fill."""
        untried = [letter not in tried for letter in self.alphabet]
        places = [0.0] * sum(untried)
        gaps = Counter((b, a) for b, here, a in _with_neighbours(pattern) if here == HIDDEN)
        for neighbours, times in gaps.items():
            weights = list(compress(self.expects(*neighbours), untried))
            scale = times / sum(weights)
            places = [n + scale * weight for n, weight in zip(places, weights, strict=True)]
        return dict(zip(compress(self.alphabet, untried), places, strict=True))

    def _lifts(self, neighbour: str, pairs: dict[str, dict[str, int]]) -> list[float]:
        """How many times oftener each letter is beside `neighbour` than chance would have it."""
        if neighbour == HIDDEN:
            return [1] * len(self.alphabet)
        times, share = pairs.get(neighbour, {}), self._letters[neighbour] / self._letters.total()
        return [
            (times.get(letter, 0) + UNSEEN) / (share * count + UNSEEN)
            for letter, count in zip(self.alphabet, self._counts, strict=True)
        ]


class Misses(NamedTuple):
    by_spelling: float  # minding the neighbours, to which QUIZ is easier than IRAQI
    by_habit: float  # going by the frequency of letters alone, to which JAZZ is hard
    letters: int  # still to be found in the word


class Oddness:
    """What words will cost such guessers, once they have `tried` some letters."""

    def __init__(self, feel: Feel, tried: Container[str], budget: Budget) -> None:
        self.feel, self.budget = feel, budget
        untried = [letter not in tried for letter in feel.alphabet]
        self._ranks = {c: n for n, c in enumerate(compress(feel.alphabet, untried))}
        self._following = cache(lambda b: [w * w for w in compress(feel.following(b), untried)])
        self._preceding = cache(lambda a: [w * w for w in compress(feel.preceding(a), untried)])
        self._squares: dict[tuple[str, str], list[float]] = {}
        self._turns: dict[tuple[str, str, str], float] = {}
        self._words: dict[str, Misses] = {}
        self._plain = {c: self._turn(HIDDEN, c, HIDDEN) for c in self._ranks}
        self.rarest_first = sorted(self._plain, key=self._plain.__getitem__, reverse=True)

    def of(self, word: str) -> Misses:
        """Every guess up to the word's last-found letter is a miss, but for its own letters."""
        if word not in self._words:
            self.budget.spend(15 + 3 * len(word))
            spelt: dict[str, float] = {}
            for context in _with_neighbours(word):
                if (c := context[1]) in self._plain:  # it is found at its likeliest place
                    turn = self._turns.get(context) or self._turn(*context)
                    if turn < spelt.get(c, len(self._plain) + 1):
                        spelt[c] = turn
            by_habit = max(map(self._plain.__getitem__, spelt), default=0)
            by_spelling = max(spelt.values(), default=0)
            hits = len(spelt)
            self._words[word] = Misses(max(0, by_spelling - hits), max(0, by_habit - hits), hits)
        return self._words[word]

    def _turn(self, before: str, letter: str, after: str) -> float:
        """At which guess `letter` comes, on average. One twice as likely is first 4 times in 5.

        A letter is no clue to itself.
        """
        clues = HIDDEN if before == letter else before, HIDDEN if after == letter else after
        steps, squares = 8 + len(self._ranks) / 3, self._squares.get(clues)
        if squares is None:
            steps += 10 + 2 * len(self.feel.alphabet)
            squares = list(map(mul, self._following(clues[0]), self._preceding(clues[1])))
            self._squares[clues] = squares
        self.budget.spend(steps)
        own = squares[self._ranks[letter]]
        turn = 0.5 + sum([other / (other + own) for other in squares])
        if (before, after) != (HIDDEN, HIDDEN):
            turn += PLAIN * (self._plain[letter] - turn)
        self._turns[before, letter, after] = turn
        return turn


def _pairs(index: Index) -> Counter[tuple[str, str]]:
    """Neighbouring letters, in an even sample of the index."""
    least = 1 + len(index.text) // PAIRS
    stride = next(n for n in count(least) if gcd(n, index.length + 1) == 1)  # visits each place
    return Counter(zip(index.text[::stride], index.text[1::stride], strict=False))


def _with_neighbours(word: str) -> Iterator[tuple[str, str, str]]:
    return zip(EDGE + word[:-1], word, word[1:] + EDGE, strict=True)
