"""The guessers that the arena can field, by name."""

from collections.abc import Callable
from random import Random

from riddler.games.guessme import mirror, solver
from riddler.games.guessme.knowledge import Rules
from riddler.games.guessme.position import Position, nth, size


def _solver(position: Position, rng: Random) -> int:
    """The strongest guesser here, and the one behind the hints."""
    return solver.guess(position)


def _mirror(position: Position, rng: Random) -> int:
    """The mirror solver. Where its guess is illegal or useless, it names the middle candidate.

    It was made for free guesses compared with the previous one: `in_range` can forbid the mirror
    image, and under `best` the image may fail to split the candidates.
    """
    guess = mirror.guess(position)
    families = position.families(guess)
    useful = len(families) > 1 or "done" in families
    return guess if useful and Rules.of(position).allow(guess) else _middle(position, rng)


def _middle(position: Position, rng: Random) -> int:
    """The middle candidate, as if the replies were higher and lower."""
    return nth(position.candidates, size(position.candidates) // 2)


def _random(position: Position, rng: Random) -> int:
    """Any number that could still be the secret."""
    return nth(position.candidates, rng.randrange(size(position.candidates)))


GUESSERS: dict[str, Callable[[Position, Random], int]] = {
    "solver": _solver,
    "mirror": _mirror,
    "middle": _middle,
    "random": _random,
}
