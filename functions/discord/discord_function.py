"""Plays in Discord."""

from riddler.chat import discord
from riddler.chat.endpoint import serve

handler = serve(discord)
