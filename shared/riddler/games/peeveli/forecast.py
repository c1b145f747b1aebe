"""How many misses a guesser of a known style will make among the words of a search."""

from riddler.games.peeveli.search import Search
from riddler.games.peeveli.styles import Style


def knowing(search: Search, style: Style, effort: float) -> float:
    """Expectimax: the mean over the guesser's letters, of the most over the riddler's families.

    `effort` is about how many lines of play to follow. Each position shares its effort among its
    branches, by their chance or promise, and drops a branch whose share is less than one line.
    The main branch is always followed, so every line runs to the end of the game.
    """
    known: dict[int, tuple[float, float]] = {}  # words: misses, and the effort behind the figure

    def before_guess(words: int, effort: float) -> float:
        if words in known and 2 * known[words][1] >= effort:
            return known[words][0]
        search.budget.spend(50)
        chances = style(search, words)
        least = min(1 / effort, max(chances.values()))
        chances = {letter: chance for letter, chance in chances.items() if chance >= least}
        total = sum(chances.values())
        misses = 0.0
        for letter, chance in chances.items():
            misses += chance / total * before_reply(words, letter, effort * chance / total)
        known[words] = misses, effort
        return misses

    def before_reply(words: int, letter: str, effort: float) -> float:
        families = [
            (_promise(size, miss), size, family, miss)
            for size, family, miss in search.families(words, letter)
        ]
        search.budget.spend(30 + 4 * len(families))
        families.sort(reverse=True)
        total = sum(promise for promise, *_ in families)
        most = 0.0
        for rank, (promise, size, family, miss) in enumerate(families):
            share = effort * promise / total
            if rank and share < 1:
                break
            if miss + size - 1 > most:  # else not even a miss for every word would be more
                most = max(most, miss + (before_guess(family, share) if size > 1 else 0))
        return most

    return before_guess(search.everything, effort) if search.index.size > 1 else 0


def _promise(size: int, miss: bool) -> float:
    """How much of the effort a family deserves, beside the others."""
    return float(size**1.2) * (2.5 if miss else 1)
