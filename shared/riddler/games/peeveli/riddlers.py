"""The riddlers that look ahead: cunning and gentle."""

from riddler.games.peeveli import greedy
from riddler.games.peeveli.game import Peeveli


def choose(game: Peeveli, letter: str) -> int:
    """The places at which the game's riddler reveals `letter`; none is a miss."""
    hits = game.candidates & game.index.masks(letter).anywhere
    if game.settings.strategy == "gentle":
        return greedy.choose(game.index, hits or game.candidates, letter)
    if hits != game.candidates and not game.misses_left:
        return 0
    return greedy.choose(game.index, game.candidates, letter)
