"""Plays guesses."""

from riddler.web import games
from riddler.web.routing import serve

handler = serve(games.make_guess)
