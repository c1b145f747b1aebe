"""Starting a game, once however often the request is sent.

A keyed request derives the game's id from its key, so the game itself is the record of the key.
"""

import re
from collections.abc import Mapping
from random import SystemRandom
from typing import Annotated, Any

import msgspec

from riddler import clock, telemetry
from riddler.aws import table
from riddler.aws.table import Row
from riddler.config import config
from riddler.errors import InvalidOption, KeyReused, NotFound
from riddler.games import fields, registry
from riddler.games.base import AnyGame, Flag
from riddler.service import access, ids, record
from riddler.service.access import Caller, Player
from riddler.service.record import MARK_BYTES, Record
from riddler.service.shelf import shelf

_RANDOM_UUID = re.compile(r"[0-9a-f]{12}4[0-9a-f]{3}[89ab][0-9a-f]{15}")


class Extras(msgspec.Struct, frozen=True):
    """What any game can be started with, beside its own options."""

    daily: Flag = False
    player: Annotated[str, msgspec.Meta(description="the id of a player")] = ""
    reference: Annotated[
        str, msgspec.Meta(max_length=200, description="a text of at most 200 characters")
    ] = ""


def start(body: Mapping[str, Any], caller: Caller, key: str | None = None) -> dict[str, Any]:
    options = {name: value for name, value in body.items() if value is not None}
    request = ids.digest(msgspec.json.encode(options, order="sorted").decode())[:MARK_BYTES]
    rules = registry.rules(options.pop("game", None))
    named = [name for name in Extras.__struct_fields__ if name in options]
    extras = fields.read({name: options.pop(name) for name in named}, Extras)
    player = _player(extras, caller)
    day = None
    if extras.daily:
        from riddler.service import daily  # time zones are slow to import

        game_id, day, game = daily.puzzle(rules, options, player)
    else:
        game_id = _game_id(caller, key)
        try:
            game = rules.start(options, SystemRandom(), shelf)
        except InvalidOption:  # the first try may have succeeded, before its vocabulary went
            row = table.get(record.key_of(game_id)) if key else None
            if row is None or row.expired:
                raise
            return _first_reply(row, request)
    fresh = Record(
        game=rules.name,
        settings=msgspec.structs.asdict(game.settings),
        secret=game.secret,
        salt=bytes.fromhex(game.salt),
        created=int(clock.now()),
        lifetime=config().game_lifetime_days * clock.DAY,
        request=request,
        player=player.id if player else None,
        external_id=player.external_id if player else None,
        reference=extras.reference or None,
        day=day,
    )
    telemetry.note(game=game_id[:6])
    return _store(game_id, fresh, game)


def _store(game_id: str, fresh: Record, game: AnyGame) -> dict[str, Any]:
    row = None
    while row is None or row.expired:
        try:
            table.put(record.encode(game_id, fresh, game), over=row)
        except table.Overtaken as overtaken:
            row = overtaken.row
        else:
            telemetry.count("GamesStarted")
            return record.show(game_id, fresh, game)
    if fresh.day:  # asking again for the daily game picks it up where it was left
        stored = record.decode(row)
        return record.show(game_id, stored, record.replay(stored))
    return _first_reply(row, fresh.request)


def _first_reply(row: Row, request: bytes) -> dict[str, Any]:
    first = record.decode(row).with_steps()
    if first.request != request:
        raise KeyReused("This Idempotency-Key started a game with other options. Use a new key.")
    return record.show(record.id_of(row.key), first, record.replay(first))


def _player(extras: Extras, caller: Caller) -> Player | None:
    if not caller.is_operator and (extras.player or extras.reference):
        raise caller.refusal("Only the operator may give player or reference.")
    if not extras.player:
        return caller.player
    try:
        return access.find_player(extras.player)
    except NotFound:
        raise InvalidOption("player must be the id of a player.", field="player") from None


def _game_id(caller: Caller, key: str | None) -> str:
    if key is None:
        return ids.random_id()
    if caller.is_operator:
        return ids.text(ids.keyed("operator's game", key))
    if caller.player:
        return ids.text(ids.digest("player's game", caller.player.seed, key))
    digits = key.lower().replace("-", "")
    if not _RANDOM_UUID.fullmatch(digits):
        raise InvalidOption(
            "Without a credential the key alone finds the game, so Idempotency-Key must be a "
            "random (version 4) UUID.",
            field="Idempotency-Key",
        )
    return ids.text(ids.digest("anonymous game", digits))
