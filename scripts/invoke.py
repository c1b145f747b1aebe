"""Runs an event with `sam local invoke`, against a local stack that holds the sample games."""

import argparse
import base64
import hmac
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx
import yaml
from nacl.signing import SigningKey

ROOT = Path(__file__).resolve().parent.parent
ENV_FILE = ROOT / "env.json"
AWS_PORT = 4566  # as in env.json
CHAT = ("Slack=true", "Discord=true", "Telegram=true")

DISCORD_KEY = SigningKey(b"sample-discord-key".ljust(32))
SECRETS = {
    "RIDDLER_OPERATOR_KEY": "sample-operator-key",
    "RIDDLER_SLACK_SIGNING_SECRET": "sample-slack-secret",
    "RIDDLER_DISCORD_PUBLIC_KEY": bytes(DISCORD_KEY.verify_key).hex(),
    "RIDDLER_TELEGRAM_SECRET": "sample-telegram-secret",
}


@contextmanager
def sample_stack(aws_listen: str, data: Path) -> Iterator[None]:
    """`riddler serve --aws-listen`, with the games that the guess and status samples name."""
    command = [sys.executable, "-m", "riddler_cli", "serve", "--port", "0", "--data", str(data)]
    with subprocess.Popen(
        [*command, "--aws-listen", aws_listen],
        env={**os.environ, **SECRETS, "POWERTOOLS_LOG_LEVEL": "ERROR"},
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            ready = (re.search(r"Play at (\S+)", line) for line in server.stdout or ())
            url = next((found[1] for found in ready if found), None)
            if url is None:
                sys.exit(1)  # it has said why
            for path in sorted(ROOT.glob("events/start-*.json")):
                start = json.loads(path.read_bytes())
                key = {"Idempotency-Key": start["headers"]["idempotency-key"]}
                httpx.post(
                    f"{url}/v1/games",
                    content=_body(start),
                    headers=key,
                    timeout=60,
                    trust_env=False,
                ).raise_for_status()
            yield
        finally:
            server.terminate()


def signed(event: Any) -> Any:
    """A chat event signed anew with SECRETS, since a signature is good only for minutes."""
    now = str(int(time.time()))
    match event.get("routeKey"):
        case "POST /v1/chat/slack":
            secret = SECRETS["RIDDLER_SLACK_SIGNING_SECRET"].encode()
            digest = hmac.digest(secret, f"v0:{now}:".encode() + _body(event), "sha256")
            proof = {"x-slack-request-timestamp": now, "x-slack-signature": f"v0={digest.hex()}"}
        case "POST /v1/chat/discord":
            signature = DISCORD_KEY.sign(now.encode() + _body(event)).signature
            proof = {"x-signature-timestamp": now, "x-signature-ed25519": signature.hex()}
        case "POST /v1/chat/telegram":
            proof = {"x-telegram-bot-api-secret-token": SECRETS["RIDDLER_TELEGRAM_SECRET"]}
        case _:
            return event
    return {**event, "headers": {**event["headers"], **proof}}


def function_for(sample: Path) -> str:
    """A sample is named after its function's folder: guess-peeveli.json is for GuessFunction."""
    folder = sample.stem.partition("-")[0]
    folders = sorted(path.name for path in (ROOT / "functions").iterdir())
    if folder not in folders:
        sys.exit(f"Name the event FUNCTION-WHAT.json. The functions: {', '.join(folders)}.")
    return f"{folder.title()}Function"


def sam_options(build: Path) -> list[str]:
    """`--env-vars` sets only what a template declares, so a copy declares the endpoint too."""
    template = yaml.safe_load((build / "template.yaml").read_bytes())
    template["Globals"]["Function"]["Environment"]["Variables"]["AWS_ENDPOINT_URL"] = ""
    copy = build / "invoke.yaml"
    copy.write_text(yaml.safe_dump(template), encoding="utf-8")
    return [
        *("--template", str(copy), "--env-vars", str(ENV_FILE), "--region", "us-east-1"),
        *("--add-host", "host.docker.internal:host-gateway"),
        *("--parameter-overrides", " ".join(CHAT)),
    ]


def _body(event: Any) -> bytes:
    text: str = event.get("body", "")
    return base64.b64decode(text) if event.get("isBase64Encoded") else text.encode()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("event", type=Path)
    parser.add_argument("build", type=Path, help="a build for this machine's architecture")
    parser.add_argument("--listen", default="127.0.0.1", help="where containers reach this machine")
    parser.add_argument("--data", type=Path, help="keep the stack's state here")
    parser.add_argument("--sam", default=ROOT / ".tools/sam/bin/sam")
    given = parser.parse_args()
    function = function_for(given.event)
    try:
        event = json.loads(given.event.read_bytes())
    except (OSError, ValueError) as error:
        sys.exit(f"Cannot read {given.event}: {error}")
    if sys.platform == "linux" and given.listen == "127.0.0.1":
        print('Without Docker Desktop, add ARGS="--listen 172.17.0.1".', file=sys.stderr)
    # SAM hands the container whatever credentials it finds.
    environment = {name: text for name, text in os.environ.items() if not name.startswith("AWS_")}
    environment |= {"AWS_ACCESS_KEY_ID": "local", "AWS_SECRET_ACCESS_KEY": "local"}
    command = [given.sam, "local", "invoke", function, "--event", "-", *sam_options(given.build)]
    with (
        tempfile.TemporaryDirectory() as scratch,
        sample_stack(f"{given.listen}:{AWS_PORT}", given.data or Path(scratch)),
    ):
        text = json.dumps(signed(event) if isinstance(event, dict) else event)
        return subprocess.run(
            command, input=text, text=True, env=environment | {"SAM_CLI_TELEMETRY": "0"}
        ).returncode


if __name__ == "__main__":
    sys.exit(main())
