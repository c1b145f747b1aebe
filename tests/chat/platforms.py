"""Signed requests as each platform sends them, and its replies read back. Needs no fixture.

    request = SLACK.command("/peeveli e", user="player")
    said = SLACK.read(request.send(client).json())    # or: handler(request.event(), context)

Open the stack with `SECRETS` and `PARAMETERS`. Sending a request again is a redelivery.
`python -m tests.chat.platforms` writes the samples in events/ anew.
"""

import base64
import html
import itertools
import json
import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode

from nacl.signing import SigningKey
from slack_sdk.signature import SignatureVerifier

from riddler import clock

EVENTS = Path(__file__).parents[2] / "events"
SAMPLE_TIME = 1_800_014_400

DISCORD_KEY = SigningKey(b"sample-discord-signing-key-32-by")
SECRETS = {
    "SlackSecret": "sample-slack-signing-secret",
    "DiscordSecret": DISCORD_KEY.verify_key.encode().hex(),
    "TelegramSecret": "sample-telegram-secret",
}
PARAMETERS = {"Slack": "true", "Discord": "true", "Telegram": "true"}

_serials = itertools.count(1)


class Request(NamedTuple):
    platform: str
    body: bytes
    headers: dict
    query: str = ""

    @property
    def path(self):
        return f"/v1/chat/{self.platform}"

    def send(self, client):
        url = f"{self.path}?{self.query}" if self.query else self.path
        return client.post(url, content=self.body, headers=self.headers)

    def event(self, encoded=None):
        """As API Gateway hands it to the function, which is in base64 for a form."""
        encoded = self.platform == "slack" if encoded is None else encoded
        route = f"POST {self.path}"
        host = "r3pmxmplak.execute-api.us-east-1.amazonaws.com"
        headers = {**self.headers, "content-length": str(len(self.body)), "host": host}
        query = dict(pair.split("=") for pair in self.query.split("&") if pair)
        return {
            "version": "2.0",
            "routeKey": route,
            "rawPath": self.path,
            "rawQueryString": self.query,
            "headers": dict(sorted(headers.items())),
            **({"queryStringParameters": query} if query else {}),
            "requestContext": {
                "accountId": "123456789012",
                "apiId": "r3pmxmplak",
                "domainName": host,
                "domainPrefix": "r3pmxmplak",
                "http": {
                    "method": "POST",
                    "path": self.path,
                    "protocol": "HTTP/1.1",
                    "sourceIp": "203.0.113.7",
                    "userAgent": "",
                },
                "requestId": "U88QFzEiBxG9EgU=",
                "routeKey": route,
                "stage": "$default",
                "time": "15/Jan/2027:12:00:00 +0000",
                "timeEpoch": SAMPLE_TIME * 1000,
            },
            "isBase64Encoded": encoded,
            "body": (base64.b64encode(self.body) if encoded else self.body).decode(),
        }


class Said(NamedTuple):
    text: str  # as it is read: code in backticks, nothing escaped
    board: str
    private: bool


class Slack:
    name = "slack"

    def sign(self, body, at=None, secret=SECRETS["SlackSecret"]):
        timestamp = str(int(clock.now()) if at is None else at)
        signature = SignatureVerifier(secret).generate_signature(timestamp=timestamp, body=body)
        headers = {"x-slack-request-timestamp": timestamp, "x-slack-signature": signature}
        return Request(
            self.name, body, {"content-type": "application/x-www-form-urlencoded", **headers}
        )

    def command(self, line, user="player", channel=1, workspace=1, serial=None, at=None):
        serial = serial or next(_serials)
        command, _, text = line.partition(" ")
        form = {
            "token": "obsolete",
            "team_id": f"T{workspace:08}",
            "team_domain": "example",
            "channel_id": f"C{channel:08}",
            "channel_name": "games",
            "user_id": "U00000001",
            "user_name": user,
            "command": command,
            "text": html.escape(text, quote=False),
            "api_app_id": "A00000001",
            "response_url": f"https://hooks.slack.com/commands/T{workspace:08}/{serial}/sample",
            "trigger_id": f"{serial}.1.sample",
        }
        return self.sign(urlencode(form).encode(), at)

    def read(self, reply):
        text, *board = (html.unescape(block["text"]["text"]) for block in reply["blocks"])
        return Said(text, board[0][4:-4] if board else "", reply["response_type"] == "ephemeral")


class Discord:
    name = "discord"

    def sign(self, body, at=None, key=DISCORD_KEY):
        timestamp = str(int(clock.now()) if at is None else at)
        signature = key.sign(timestamp.encode() + body).signature.hex()
        headers = {"x-signature-timestamp": timestamp, "x-signature-ed25519": signature}
        return Request(self.name, body, {"content-type": "application/json", **headers})

    def command(self, line, user="player", channel=1, workspace=1, serial=None, at=None):
        """With no workspace, it is a direct message."""
        command, _, text = line.partition(" ")
        person = {"id": "500000000000000001", "username": "user", "global_name": user}
        interaction = {
            "type": 2,
            "id": str(900000000000000000 + (serial or next(_serials))),
            "application_id": "100000000000000001",
            "token": "sample",
            "version": 1,
            "channel_id": str(300000000000000000 + channel),
            "data": {"id": "400000000000000001", "type": 1, "name": command[1:]},
        }
        if text:
            interaction["data"]["options"] = [{"type": 3, "name": "move", "value": text}]
        if workspace:
            interaction["guild_id"] = str(200000000000000000 + workspace)
        interaction |= {"member": {"user": person, "nick": None}} if workspace else {"user": person}
        return self.sign(json.dumps(interaction, ensure_ascii=False).encode(), at)

    def read(self, reply):
        text, _, board = reply["data"]["content"].partition("\n```\n")
        return Said(text, board[:-4], bool(reply["data"]["flags"] & 64))


class Telegram:
    name = "telegram"

    def sign(self, body, secret=SECRETS["TelegramSecret"]):
        headers = {"content-type": "application/json", "x-telegram-bot-api-secret-token": secret}
        return Request(self.name, body, headers, "bot=RiddlerBot")

    def update(self, line, user="player", channel=1, workspace=1, serial=None, at=None, **fields):
        serial = serial or next(_serials)
        message = {
            "message_id": serial,
            "date": int(clock.now()) if at is None else at,
            "chat": {"id": -(10**12 + workspace * 1000 + channel), "type": "supergroup"},
            "from": {"id": 5000000001, "is_bot": False, "first_name": user},
            "text": line,
        }
        return {"update_id": 700000000 + serial, "message": message | fields}

    def deliver(self, update):
        return self.sign(json.dumps(update).encode())

    def command(self, *args, **kwargs):
        return self.deliver(self.update(*args, **kwargs))

    def read(self, reply):
        """A quiet reply counts as private: it is the nearest that an ordinary command allows."""
        text, _, board = reply["text"].partition("\n<pre>")
        private = reply.get("disable_notification") or "ephemeral_message_parameters" in reply
        text = html.unescape(re.sub("</?code>", "`", text))
        return Said(text, html.unescape(board.removesuffix("</pre>")), private)


SLACK, DISCORD, TELEGRAM = PLATFORMS = Slack(), Discord(), Telegram()


def samples():
    """The events in events/, by file name."""
    found = {"discord-ping.json": DISCORD.sign(b'{"type": 1}', SAMPLE_TIME).event()}
    for platform in PLATFORMS:
        for serial, (name, line) in enumerate({"new": "new 8", "guess": "e"}.items(), 1):
            request = platform.command(f"/peeveli {line}", "player", serial=serial, at=SAMPLE_TIME)
            found[f"{platform.name}-{name}.json"] = request.event()
    return found


if __name__ == "__main__":
    for file, event in samples().items():
        (EVENTS / file).write_text(json.dumps(event, indent=2) + "\n")
