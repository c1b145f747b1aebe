"""The mirror solver: simple and well known, and one guess slower than need be."""

from riddler.games.guessme.position import Position


def guess(position: Position) -> int:
    """Mirror the previous guess in the middle of the candidates, so that the reply halves them."""
    low, high = position.candidates[0][0], position.candidates[-1][1]
    if not position.guesses or low == high:
        return low
    return 2 * ((low + high) // 2) - position.guesses[-1] + 1
