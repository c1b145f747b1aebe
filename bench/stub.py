"""An AWS endpoint on loopback that answers at once, and counts DynamoDB's capacity units."""

import base64
import json
import math
import threading
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any


class Stub(ThreadingHTTPServer):
    def __init__(self, items: list[Any], secrets: Mapping[str, str]) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.first, self.secrets = items, secrets
        self.reset()

    def reset(self) -> None:
        self.items = {_key(item): item for item in self.first}
        self.units: Counter[str] = Counter()

    def answer(self, operation: str, request: Any) -> Any:
        if operation == "GetSecretValue":
            return {"SecretString": self.secrets[request["SecretId"]]}
        if operation == "GetItem":
            item = self.items.get(_key(request["Key"]))
            self.units["read"] += read_units(item)
            return {"Item": item} if item else {}
        self.items[_key(request["Item"])] = request["Item"]
        self.units["write"] += write_units(request["Item"])
        return {}


class Handler(BaseHTTPRequestHandler):
    server: Stub
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        operation = self.headers["X-Amz-Target"].partition(".")[2]
        body = json.dumps(self.server.answer(operation, request)).encode()
        self.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body))


@contextmanager
def stub(items: list[Any], secrets: Mapping[str, str]) -> Iterator[Stub]:
    with Stub(items, secrets) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def size(item: Mapping[str, Any] | None) -> int:
    """An item's bytes by DynamoDB's rules: names and values, and about one for two digits."""
    total = 0
    for name, typed in (item or {}).items():
        ((kind, value),) = typed.items()
        data = base64.b64decode(value) if kind == "B" else value.encode()
        total += len(name) + (math.ceil(len(data) / 2) + 1 if kind == "N" else len(data))
    return total


def read_units(item: Mapping[str, Any] | None) -> int:
    return max(math.ceil(size(item) / 4096), 1)


def write_units(item: Mapping[str, Any]) -> int:
    return math.ceil(size(item) / 1024)


def _key(item: Mapping[str, Any]) -> tuple[str, str]:
    return item["pk"]["S"], item["sk"]["S"]
