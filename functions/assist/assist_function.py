"""Gives hints and takes resignations."""

from riddler.web import games
from riddler.web.routing import serve

handler = serve(games.get_hint, games.resign_game)
