"""A webhook receiver on loopback, which checks signatures with the reference library."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from standardwebhooks import Webhook

from riddler import clock


class Receiver(ThreadingHTTPServer):
    """`answer(request)` gives the status, or the status and headers."""

    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/hook"
        self.requests = []
        self.answer = lambda request: 204

    def events(self, secret):
        """The events that were accepted. Raises at a bad signature or a stale timestamp."""
        return [
            Webhook(secret).verify(r["body"], r["headers"])
            for r in self.requests
            if r["status"] < 300
        ]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = {
            "path": self.path,
            "headers": dict(self.headers),
            "body": self.rfile.read(int(self.headers["Content-Length"])),
            "at": clock.now(),
        }
        if len(request["body"]) < int(self.headers["Content-Length"]):  # the sender was killed
            return
        answer = self.server.answer(request)
        status, headers = answer if isinstance(answer, tuple) else (answer, {})
        self.server.requests.append({**request, "status": status})
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


@contextmanager
def receiving():
    with Receiver() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
