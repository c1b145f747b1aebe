"""A feel for a language: which letters are common, and which go together."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping
from functools import cache, lru_cache
from itertools import compress, count
from math import gcd, sqrt
from operator import add, mul
from pathlib import Path

import msgspec

from riddler.games.peeveli.options import HIDDEN
from riddler.words.index import Index

COUNTED = Path(__file__).with_name("pairs.json")  # the Pairs of each language's everyday words
EDGE = "\n"  # what stands before and after a word, as it does in an index
SAMPLE = 20_000  # pairs, at most, to learn another language's spelling from
UNSEEN = 0.5  # added to each count, so that no pair is unthinkable
FADING = 0.82  # how common a letter of a well-known order seems, beside the one before it

Pairs = Mapping[str, int]  # how often two letters stand side by side


class Feel:
    """A letter's `frequency` is as people think it: half by count, half by a well-known `order`."""

    def __init__(self, pairs: Pairs, alphabet: str, order: str = "") -> None:
        self.alphabet, self._pairs = alphabet, pairs
        self._counts = dict.fromkeys(alphabet, 0)
        for pair, times in pairs.items():
            self._counts[pair[0]] = self._counts.get(pair[0], 0) + times
        self._total = sum(self._counts.values())
        self.frequency = {c: (self._counts[c] + 1) / self._total for c in alphabet}
        for rank, letter in enumerate(order):
            if letter in self.frequency:
                self.frequency[letter] = sqrt(self.frequency[letter] * (1 - FADING) * FADING**rank)
        self._after = lru_cache(64)(
            lambda b: [self.lift(b + c) * share for c, share in self.frequency.items()]
        )
        self._before = lru_cache(64)(lambda a: [self.lift(c + a) for c in alphabet])

    def lift(self, pair: str) -> float:
        """How many times oftener two letters are neighbours than chance would have it."""
        if HIDDEN in pair:
            return 1
        by_chance = self._counts.get(pair[0], 0) * self._counts.get(pair[1], 0) / self._total
        return (self._pairs.get(pair, 0) + UNSEEN) / (by_chance + UNSEEN)

    def suggests(self, pattern: str, tried: Container[str]) -> dict[str, float]:
        """How many hidden places of `pattern` each untried letter may be expected to fill."""
        untried = [letter not in tried for letter in self.alphabet]
        places = [0.0] * sum(untried)
        gaps = Counter((b, a) for b, here, a in with_neighbours(pattern) if here == HIDDEN)
        for (before, after), times in gaps.items():
            weights = list(compress(map(mul, self._after(before), self._before(after)), untried))
            scale = times / sum(weights)
            places = [n + scale * weight for n, weight in zip(places, weights, strict=True)]
        return dict(zip(compress(self.alphabet, untried), places, strict=True))


@cache
def counted() -> dict[str, dict[str, int]]:
    return msgspec.json.decode(COUNTED.read_bytes(), type=dict[str, dict[str, int]])


def sampled(index: Index) -> Pairs:
    """From an even sample of the index."""
    least = 1 + len(index.text) // SAMPLE
    stride = next(n for n in count(least) if gcd(n, index.length + 1) == 1)  # visits each place
    return Counter(map(add, index.text[::stride], index.text[1::stride]))


def with_neighbours(word: str) -> Iterator[tuple[str, str, str]]:
    return zip(EDGE + word[:-1], word, word[1:] + EDGE, strict=True)
