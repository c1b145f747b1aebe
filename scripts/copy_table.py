"""Copies a restored or retained table into a stack's table: copy_table.py SOURCE TARGET"""

import sys
from typing import Any

import boto3


def copy(client: Any, source: str, target: str) -> int:
    count = 0
    for page in client.get_paginator("scan").paginate(TableName=source, ConsistentRead=True):
        for item in page["Items"]:
            # Without these two the stream's readers pass it by, so nothing is announced anew.
            kept = {name: value for name, value in item.items() if name not in ("event", "scored")}
            client.put_item(TableName=target, Item=kept)
            count += 1
    return count


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    print(f"Copied {copy(boto3.client('dynamodb'), *sys.argv[1:]):,} items.")
