"""Uploads and deletes vocabularies."""

from riddler.web import uploads
from riddler.web.routing import serve

handler = serve(uploads.upload_vocabulary, uploads.delete_vocabulary)
