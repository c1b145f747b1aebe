"""The least that a guess could be: a boto3 client, one read and one write."""

import os
from typing import Any

import boto3

client = boto3.client("dynamodb")


def handler(event: Any, context: object) -> dict[str, Any]:
    table = os.environ["TABLE_NAME"]
    key = {"pk": {"S": f"game#{event['pathParameters']['id']}"}, "sk": {"S": "game"}}
    item = client.get_item(TableName=table, Key=key, ConsistentRead=True)["Item"]
    client.put_item(TableName=table, Item=item)
    return {"statusCode": 200, "body": "{}"}
