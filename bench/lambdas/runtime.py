"""A minimal Lambda runtime: events come on standard input, results go to standard error."""

import json
import sys
import time
from importlib import import_module


class Context:
    aws_request_id = "c6af9ac6-7b61-11e6-9a41-93e812345678"

    def get_remaining_time_in_millis(self) -> int:
        return 15_000


if __name__ == "__main__":
    handler = import_module(sys.argv[1]).handler
    for line in sys.stdin:
        event, started = json.loads(line), time.perf_counter()
        reply = handler(event, Context())
        result = {"reply": reply, "seconds": time.perf_counter() - started}
        print(json.dumps(result), file=sys.stderr, flush=True)
