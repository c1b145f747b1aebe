"""Starts games."""

from riddler.web import games
from riddler.web.routing import serve

handler = serve(games.start_game)
