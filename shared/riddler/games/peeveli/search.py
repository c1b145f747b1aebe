"""What every look-ahead stands on: a small index of its own, and a budget of work.

Work is counted and never timed, so a game gets the same reply on any machine. A *step* is about
one operation on a short bit set. Wider sets, longer words and larger alphabets are charged more
steps, which is why a larger vocabulary is searched less and not for longer.
"""

from collections.abc import Container, Iterator
from contextlib import contextmanager, suppress
from math import inf

from riddler.words.index import Index

SMALL = 300  # words


class OutOfWork(Exception):
    """Ends a search. Whoever started it falls back on the best answer so far."""


class Budget:
    def __init__(self, steps: float) -> None:
        self.steps = steps

    @classmethod
    def unlimited(cls) -> "Budget":
        return cls(inf)

    def spend(self, steps: float) -> None:
        if steps > self.steps:
            raise OutOfWork
        self.steps -= steps

    @contextmanager
    def portion(self, fraction: float) -> Iterator[None]:
        """Let a block spend `fraction` of what is left, and end it quietly if it wants more."""
        reserve = self.steps * (1 - fraction)
        self.steps -= reserve
        try:
            with suppress(OutOfWork):
                yield
        finally:
            self.steps += reserve


class Search:
    """Some `words` of an index, numbered afresh so that their bit sets are short.

    A position is just a set of candidates. The letters tried need not be remembered: each of them
    stands alike in every candidate, and such a letter tells the guesser nothing.
    """

    def __init__(self, index: Index, words: int, tried: Container[str], budget: Budget) -> None:
        size = words.bit_count()
        budget.spend(index.size / 50 + size * (5 + index.length / 2))
        self.index = narrow(index, words)
        letters = [c for c in sorted(self.index.letters) if c not in tried]
        budget.spend(len(letters) * index.length * (10 + size / 20))
        self.index.cut_all()
        self.having = {letter: self.index.masks(letter).anywhere for letter in letters}
        self.everything = self.index.everything
        self.budget = budget
        self._step = 1 + size / 1000
        self._whole: dict[str, dict[int, int]] = {}
        self._counts: dict[int, dict[str, int]] = {}
        self._families: dict[tuple[int, str], list[tuple[int, int, bool]]] = {}

    def counts(self, words: int) -> dict[str, int]:
        """The letters that tell `words` apart, and how many have each; the commonest first."""
        self.budget.spend(10)
        counts = self._counts.get(words)
        if counts is None:
            self.budget.spend(30 + 2 * len(self.having) * self._step)
            found = [
                (having.bit_count(), letter)
                for letter, anywhere in self.having.items()
                if (having := words & anywhere)
                and (having != words or self._tells_apart(words, letter))
            ]
            found.sort(reverse=True)
            counts = self._counts[words] = {letter: count for count, letter in found}
        return counts

    def families(self, words: int, letter: str) -> list[tuple[int, int, bool]]:
        """The size, the words and whether it is a miss, for each family; the largest first."""
        families = self._families.get((words, letter))
        if families is None:
            found = self._split(words, letter)
            self.budget.spend((30 + len(found) * self.index.length * 0.6) * self._step)
            families = [
                (family.bit_count(), family, not places) for places, family in found.items()
            ]
            families.sort(reverse=True)
            self._families[words, letter] = families
        self.budget.spend(10 + 2 * len(families))
        return families

    def _split(self, words: int, letter: str) -> dict[int, int]:
        """A small index has few families, so it is split once and each is then cut down."""
        if self.index.size > SMALL:
            return self.index.families(words, letter)
        if letter not in self._whole:
            self._whole[letter] = self.index.families(self.everything, letter)
        return {places: f for places, whole in self._whole[letter].items() if (f := words & whole)}

    def _tells_apart(self, words: int, letter: str) -> bool:
        """Whether a letter that all `words` have stands in different places."""
        self.budget.spend(5 + self.index.length * self._step)
        return any(words & there not in (0, words) for there in self.index.masks(letter).at)


def narrow(index: Index, words: int) -> Index:
    """An index of `words` alone."""
    if words == index.everything:
        return index
    return Index(index.length, "\n".join(index.words(words)) + "\n")


def sample(index: Index, words: int, most: int) -> list[str]:
    """All of `words` if there are at most `most`; else about so many, evenly spread."""
    stride = -(-words.bit_count() // most)
    if stride > 1:
        comb = int("1".zfill(stride) * (index.size // stride + 1), 2)
        words = words & comb or words
    return index.words(words, 2 * most)
