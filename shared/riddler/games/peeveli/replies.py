"""The few replies to a guess that are worth a closer look."""

from collections.abc import Iterator
from contextlib import suppress
from heapq import heappop, heappush
from itertools import islice
from typing import NamedTuple

from riddler.games.peeveli.game import Peeveli
from riddler.games.peeveli.search import Budget, OutOfWork, Search, narrow
from riddler.words.index import Index

MOST_HITS = 12
SPARSE = 500  # so few candidates are cheaper to renumber than to split where they are


class Reply(NamedTuple):
    places: int
    size: int
    source: Index
    family: int

    @property
    def miss(self) -> bool:
        return not self.places


def shortlist(game: Peeveli, letter: str, budget: Budget) -> list[Reply]:
    """The miss, if it is possible, and then the largest families that have `letter`."""
    index, words = game.index, game.candidates
    if words.bit_count() <= SPARSE:
        index = narrow(index, words)
        words, budget = index.everything, Budget.unlimited()
    hits = words & index.masks(letter).anywhere
    found = {}
    with suppress(OutOfWork):
        for places, family in islice(_largest_first(index, hits, letter, budget), MOST_HITS):
            found[places] = family
    if hits and not found:
        found = dict([_a_large_one(index, hits, letter)])
    return [
        Reply(places, family.bit_count(), index, family)
        for places, family in {0: words ^ hits, **found}.items()
        if family
    ]


def searches(replies: list[Reply], tried: set[str], budget: Budget) -> dict[Reply, Search]:
    """A search for each of the first `replies`: as many as leave half of `budget` to search on."""
    found: dict[Reply, Search] = {}
    reserve = budget.steps / 2
    with suppress(OutOfWork):
        for reply in replies:
            if len(found) > 1 and budget.steps < reserve:
                break
            found[reply] = Search(reply.source, reply.family, tried, budget)
    return found


def _largest_first(
    index: Index, hits: int, letter: str, budget: Budget
) -> Iterator[tuple[int, int]]:
    """Places and family. Only the largest part is ever split, so small families cost nothing."""
    at = index.masks(letter).at
    parts = [(-hits.bit_count(), 0, 0, hits)] if hits else []
    while parts:
        _, places, place, words = heappop(parts)
        if place == index.length:
            yield places, words
            continue
        budget.spend(15 + index.size / 700)
        there = words & at[place]
        for part, where in (there, places | 1 << place), (words ^ there, places):
            if part:
                heappush(parts, (-part.bit_count(), where, place + 1, part))


def _a_large_one(index: Index, hits: int, letter: str) -> tuple[int, int]:
    """Places and family, found with next to no work: at each place, the larger half is kept."""
    places = 0
    for place, mask in enumerate(index.masks(letter).at):
        there = hits & mask
        if 2 * there.bit_count() > hits.bit_count():
            places, hits = places | 1 << place, there
        else:
            hits ^= there
    return places, hits
