"""The routes that read vocabularies."""

from riddler.service import vocabularies
from riddler.service.paging import Page, Paging
from riddler.service.vocabularies import VocabularyView, WordsQuery
from riddler.web.request import Request
from riddler.web.response import Response, reply
from riddler.web.routing import route


@route("GET /v1/vocabularies", {200: Page[VocabularyView]}, who="anyone", query=Paging)
def list_vocabularies(request: Request) -> Response:
    """List the vocabularies, by name."""
    return reply(vocabularies.catalogue(request.query(Paging)))


@route("GET /v1/vocabularies/{name}/words", {200: Page[str]}, who="anyone", query=WordsQuery)
def list_words(request: Request) -> Response:
    """List a vocabulary's words, by length and then in order."""
    return reply(vocabularies.words(request.path["name"], request.query(WordsQuery)))
