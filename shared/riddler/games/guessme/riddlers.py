"""The riddlers that fix no secret."""

from riddler.games.guessme.game import GuessMe
from riddler.games.guessme.position import size


def choose(game: GuessMe, guess: int) -> str:
    families = game.position.families(guess)
    if game.settings.strategy == "gentle" and "done" in families and len(game.moves) >= 3:
        return "done"
    return max(families, key=lambda result: (result != "done", size(families[result])))
