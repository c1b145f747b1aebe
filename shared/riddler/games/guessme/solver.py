"""A guesser that wins from any position."""

from riddler.games.base import Hint
from riddler.games.fields import LARGEST_NUMBER
from riddler.games.guessme.position import Position, nth, size


def guess(position: Position) -> int:
    count = size(position.candidates)
    middle = nth(position.candidates, count // 2)
    if count <= 2 or not position.guesses or position.compare == "best":
        return middle
    mirrored = 2 * middle - position.guesses[-1]
    low, high = -LARGEST_NUMBER, LARGEST_NUMBER
    if position.in_range:
        low, high = position.low, position.high
    return mirrored if low <= mirrored <= high else middle


def hint(position: Position) -> Hint:
    move = guess(position)
    most = max(size(spans) for spans in position.families(move).values())
    return Hint(move, f"Whatever the reply, it leaves at most {most} of the possible numbers.")
