"""Shows games. It cannot write."""

from riddler.web import games
from riddler.web.routing import serve

handler = serve(games.get_game, games.review_game)
