"""Plays in Telegram."""

from riddler.chat import telegram
from riddler.chat.endpoint import serve

handler = serve(telegram)
