"""The route that describes the API."""

from riddler.web.request import Request
from riddler.web.response import Response, reply
from riddler.web.routing import route


@route("GET /v1/openapi.json", {200: dict}, who="open")
def get_description(request: Request) -> Response:
    """This description."""
    from riddler.web import openapi  # it imports every route, which the page can do without

    return reply(openapi.describe(get_description), 200, {"Cache-Control": "public, max-age=300"})
