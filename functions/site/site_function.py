"""Serves the API description. It may call nothing."""

from riddler.web import description
from riddler.web.routing import serve

handler = serve(description.get_description)
