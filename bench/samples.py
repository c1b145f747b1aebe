"""The events in events/, made fit to be sent now."""

import base64
import hmac
import json
import time
import uuid
from typing import Any

from nacl.signing import SigningKey

from bench.measure import ROOT

DISCORD_KEY = SigningKey(bytes(32))
SECRETS = {
    "SlackSecret": "bench",
    "DiscordSecret": DISCORD_KEY.verify_key.encode().hex(),
    "TelegramSecret": "bench",
}


def sample(name: str) -> Any:
    event = json.loads((ROOT / "events" / f"{name}.json").read_text(encoding="utf-8"))
    text, now = event.get("body", ""), str(int(time.time()))
    body = base64.b64decode(text) if event["isBase64Encoded"] else text.encode()
    slack = hmac.digest(b"bench", f"v0:{now}:".encode() + body, "sha256").hex()
    fresh = {
        "x-slack-request-timestamp": now,
        "x-slack-signature": f"v0={slack}",
        "x-signature-timestamp": now,
        "x-signature-ed25519": DISCORD_KEY.sign(now.encode() + body).signature.hex(),
        "x-telegram-bot-api-secret-token": "bench",
    }
    event["headers"] = {name: fresh.get(name, value) for name, value in event["headers"].items()}
    return event


def guess(letter: str) -> Any:
    """A keyed guess in the game that `start-peeveli` starts: a default one, of 8 letters."""
    event = sample("guess-peeveli")
    event["headers"]["idempotency-key"] = str(uuid.uuid4())
    return {**event, "body": json.dumps({"guess": letter}), "isBase64Encoded": False}
