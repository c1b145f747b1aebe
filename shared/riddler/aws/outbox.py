"""Where events leave: the webhook queue and the EventBridge bus.

Both take ten entries a call, and both answer 200 even when some of the ten failed.
"""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from riddler.aws import clients
from riddler.config import config
from riddler.errors import Unavailable

if TYPE_CHECKING:
    from mypy_boto3_events import EventBridgeClient
    from mypy_boto3_sqs import SQSClient

T = TypeVar("T")

BATCH = 10
TRIES = 3
LONGEST_DELAY = 900


class Message(NamedTuple):
    body: str
    group: str  # SQS shares a busy queue fairly between groups
    delay: int = 0


class BusEvent(NamedTuple):
    type: str
    body: str


def enqueue(messages: Sequence[Message]) -> None:
    def send(batch: Sequence[Message]) -> list[Message]:
        sqs: SQSClient = clients.client("sqs")
        reply = sqs.send_message_batch(
            QueueUrl=config().queue_url,
            Entries=[
                {
                    "Id": str(number),
                    "MessageBody": message.body,
                    "MessageGroupId": message.group,
                    "DelaySeconds": min(message.delay, LONGEST_DELAY),
                }
                for number, message in enumerate(batch)
            ],
        )
        return [batch[int(failed["Id"])] for failed in reply.get("Failed", [])]

    _send_all(messages, send)


def publish(events: Sequence[BusEvent]) -> None:
    def send(batch: Sequence[BusEvent]) -> list[BusEvent]:
        bus: EventBridgeClient = clients.client("events")
        reply = bus.put_events(
            Entries=[
                {
                    "EventBusName": config().event_bus_name,
                    "Source": "riddler",
                    "DetailType": event.type,
                    "Detail": event.body,
                }
                for event in batch
            ]
        )
        return [
            e for e, result in zip(batch, reply["Entries"], strict=True) if "ErrorCode" in result
        ]

    _send_all(events, send)


def _send_all(entries: Sequence[T], send: Callable[[Sequence[T]], list[T]]) -> None:
    for start in range(0, len(entries), BATCH):
        left = entries[start : start + BATCH]
        for _ in range(TRIES):
            with clients.outages():
                left = send(left)
            if not left:
                break
        else:
            raise Unavailable("The event could not be queued. Try again.")
