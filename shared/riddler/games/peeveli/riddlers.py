"""The riddlers that look ahead. Greedy and honest games never import this, or what it needs."""

from riddler.games.peeveli import cunning, gentle
from riddler.games.peeveli.game import Peeveli


def choose(game: Peeveli, letter: str) -> int:
    """The places at which the game's riddler reveals `letter`; none is a miss."""
    if game.settings.strategy == "gentle":
        return gentle.choose(game, letter)
    return cunning.choose(game, letter)
