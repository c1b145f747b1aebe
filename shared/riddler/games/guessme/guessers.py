"""The guessers that the arena can field, by name."""

from collections.abc import Callable
from random import Random

from riddler.games.guessme import mirror, solver
from riddler.games.guessme.position import Position, nth, size


def _mirror(position: Position, rng: Random) -> int:
    """The mirror solver. Where `in_range` forbids its guess, it names the middle candidate."""
    guess = mirror.guess(position)
    if position.in_range and not position.low <= guess <= position.high:
        return _middle(position, rng)
    return guess


def _middle(position: Position, rng: Random) -> int:
    """The middle candidate, as if the replies were higher and lower."""
    return nth(position.candidates, size(position.candidates) // 2)


def _random(position: Position, rng: Random) -> int:
    """Any number that could still be the secret."""
    return nth(position.candidates, rng.randrange(size(position.candidates)))


GUESSERS: dict[str, Callable[[Position, Random], int]] = {
    "solver": lambda position, rng: solver.guess(position),
    "mirror": _mirror,
    "middle": _middle,
    "random": _random,
}
