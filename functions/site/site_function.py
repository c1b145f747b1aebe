"""Serves the web page and the API description. It may call nothing."""

from riddler.web import description, page
from riddler.web.routing import serve

handler = serve(page.get_page, page.get_asset, description.get_description)
