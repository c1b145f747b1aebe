"""Lists vocabularies and their words. It cannot write."""

from riddler.web import vocabularies
from riddler.web.routing import serve

handler = serve(vocabularies.list_vocabularies, vocabularies.list_words)
