"""How many misses can be had from a guesser of a known style."""

from riddler.games.peeveli.search import Search
from riddler.games.peeveli.styles import Style


def promise(size: int, miss: bool) -> float:
    """How much of the effort a family deserves, beside the others."""
    return float(size**1.2) * (2.5 if miss else 1)


def hardest(
    search: Search, words: int, style: Style, effort: float, among: int = -1, least: int = 0
) -> int:
    """The style's misses among `words`, on the hardest that is found of those in `among`.

    `effort` is about how many lines of play to follow. Each position shares its effort among its
    families, by their promise, and drops one whose share is less than one line. The most promising
    is always followed, so every line runs to the end of the game, unless it cannot beat `least`.
    """
    if not words & (words - 1) or not words & among:
        return max(least, 0)
    families = [
        (promise(size, miss), size, family, miss)
        for size, family, miss in search.families(words, style(search, words))
        if family & among
    ]
    search.budget.spend(25 + 4 * len(families))
    families.sort(reverse=True)
    scale = effort / sum([family[0] for family in families])
    for rank, (share, size, family, miss) in enumerate(families):
        if rank and share * scale < 1:
            break
        if miss + size - 1 > least:  # else not even a miss for every word would be more
            least = miss + hardest(search, family, style, share * scale, among, least - miss)
    return least
