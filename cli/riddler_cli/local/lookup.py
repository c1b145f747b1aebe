"""Keeps moto's Query from walking the whole table, which it would do while holding the one lock."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from moto.dynamodb.models.dynamo_type import DynamoType

_Key = tuple[str, ...]


class Lookup:
    """Which items of one of moto's tables have each value of an index's partition key."""

    def __init__(self, table: Any) -> None:
        self.table = table
        self._names = [index.schema[0]["AttributeName"] for index in table.global_indexes]
        self._members: defaultdict[tuple[str, str], set[_Key]] = defaultdict(set)
        self._tags: dict[_Key, list[tuple[str, str]]] = {}

    def note(self, keys: Mapping[str, Any], item: Mapping[str, Any] | None) -> None:
        """Call it whenever an item is written or deleted."""
        key = tuple(keys[name]["S"] for name in self.table.table_key_attrs)
        for tag in self._tags.pop(key, ()):
            self._members[tag].discard(key)
            if not self._members[tag]:
                del self._members[tag]
        for tag in [(name, item[name]["S"]) for name in self._names if item and name in item]:
            self._tags.setdefault(key, []).append(tag)
            self._members[tag].add(key)

    @contextmanager
    def narrowed(self, body: bytes) -> Iterator[None]:
        """For a Query as `riddler.aws.table` words it, shows moto only the items that can match."""
        query = json.loads(body)
        if query.get("KeyConditionExpression", "").startswith("#name = :value"):
            name = query["ExpressionAttributeNames"]["#name"]
            value = query["ExpressionAttributeValues"][":value"]
            items = self.table.items
            if "IndexName" in query:
                keys = self._members.get((name, value["S"]), ())
                found = [items[DynamoType({"S": pk})][DynamoType({"S": sk})] for pk, sk in keys]
            else:
                found = list(items.get(DynamoType(value), {}).values())
            self.table.all_items = lambda: found
        try:
            yield
        finally:
            vars(self.table).pop("all_items", None)
