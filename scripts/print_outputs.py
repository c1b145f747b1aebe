"""Prints what `sam list stack-outputs --output json` gives it, each value on a line of its own."""

import json
import sys

if __name__ == "__main__":
    listed = sys.stdin.read()
    if not listed.strip():
        sys.exit(1)  # sam has said why
    outputs = {output["OutputKey"]: output for output in json.loads(listed)}
    url, command = outputs.pop("Url"), outputs.pop("OperatorKeyCommand")
    for output in outputs.values():
        print(f"\n{output['Description']}:\n  {output['OutputValue']}")
    print(f"\nRiddler is at:\n  {url['OutputValue']}")
    print(f"\nThis prints the operator key:\n  {command['OutputValue']}")
