"""The replies that cunning looks into, each with a search over its words."""

from contextlib import suppress
from math import log2
from typing import NamedTuple

from riddler.games.peeveli.game import Peeveli
from riddler.games.peeveli.replies import Reply, searches, shortlist
from riddler.games.peeveli.search import Budget, OutOfWork, Search

TOGETHER = 1200  # so few candidates share one search, and every family is a prospect
APART = 8  # among more, so many families get a search each


class Prospect(NamedTuple):
    places: int
    size: int
    words: int
    search: Search

    @property
    def miss(self) -> bool:
        return not self.places


def find(game: Peeveli, letter: str, budget: Budget) -> list[Prospect] | int:
    """Two or more, the likeliest to be best first; or else the places of the only one in reach."""
    tried = game.tried | {letter}
    if game.candidates.bit_count() <= TOGETHER:
        with suppress(OutOfWork):
            search = Search(game.index, game.candidates, tried, budget)
            families = search.index.families(search.everything, letter).items()
            found = [Prospect(places, f.bit_count(), f, search) for places, f in families]
            return sorted(found, key=_rule_of_thumb) if len(found) > 1 else found[0].places
    replies = sorted(shortlist(game, letter, budget), key=_rule_of_thumb)
    if len(replies) > 1 and len(own := searches(replies[:APART], tried, budget)) > 1:
        return [Prospect(r.places, r.size, search.everything, search) for r, search in own.items()]
    return replies[0].places


def _rule_of_thumb(reply: Prospect | Reply) -> tuple[float, int]:
    """This order stands wherever the work runs out."""
    return -reply.miss - 1.2 * log2(reply.size), reply.places
