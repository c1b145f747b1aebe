"""The greedy riddler: keep the largest family."""

from riddler.words.index import MANY_FAMILIES, Index


def choose(index: Index, candidates: int, letter: str) -> int:
    """The places at which greedy reveals `letter`; none is a miss.

    Families are split off place by place, and a part that is already smaller than the best family
    found is dropped unsplit. That is most of them.
    """
    masks = index.masks(letter)
    hits = candidates & masks.anywhere
    hit_count = hits.bit_count()
    best_places, best_size = 0, candidates.bit_count() - hit_count
    parts = [(hit_count, hits, 0, 0)]
    for _ in range(4 * MANY_FAMILIES):
        if not parts:
            return best_places
        size, words, places, place = parts.pop()
        while size >= best_size and place < index.length:
            if there := words & masks.at[place]:
                count = there.bit_count()
                if count == size:
                    places |= 1 << place
                else:
                    parts.append((count, there, places | 1 << place, place + 1))
                    size, words = size - count, words ^ there
            place += 1
        if size > best_size or (size == best_size and tie_break(places) < tie_break(best_places)):
            best_places, best_size = places, size
    return ranked(index.sizes(candidates, letter))[0]  # none stands out, so none could be dropped


def ranked(sizes: dict[int, int]) -> list[int]:
    """Families, by their places, as greedy would prefer them."""
    return sorted(sizes, key=lambda places: (-sizes[places], tie_break(places)))


def tie_break(places: int) -> tuple[int, str]:
    """Sorts first what reveals the fewest letters, and then what stays hidden longest."""
    return places.bit_count(), f"{places:b}"[::-1]
