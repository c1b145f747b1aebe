"""Plays in Slack."""

from riddler.chat import slack
from riddler.chat.endpoint import serve

handler = serve(slack)
