"""Messages to and from msgpack. Whatever is decoded has been checked against its schema."""

from typing import Any, cast

import msgpack
import msgspec

from mazetrace.protocol.messages import VERSION, ErrorCode, Event, ReplyEnvelope, RequestEnvelope

# A few megabytes of empty maps would unpack to hundreds, so containers are counted.
_MAX_CONTAINERS_IN_REQUEST = 1_000
_MAX_CONTAINERS_IN_REPLY = 200_000


class Undecodable(Exception):
    def __init__(self, code: ErrorCode, message: str, request_id: int | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.request_id = request_id


def encode(message: msgspec.Struct) -> bytes:
    packed: bytes = msgpack.packb(msgspec.to_builtins(message, builtin_types=(bytes,)))
    return packed


def decode_request(data: bytes) -> RequestEnvelope:
    raw = _unpack(data, _MAX_CONTAINERS_IN_REQUEST)
    request_id = raw.get("id")
    if type(request_id) is not int or not 0 <= request_id <= 2**53:
        request_id = None
    version = raw.get("version")
    if type(version) is int and version != VERSION:
        message = (
            f"the service speaks protocol version {VERSION} and the client version {version}; "
            "install the same Mazetrace release on both"
        )
        raise Undecodable("version", message, request_id)
    if isinstance(body := raw.get("body"), dict):
        # The protocol shows a run unless told otherwise. Our requests always say which.
        body.setdefault("shown", True)
    return cast(RequestEnvelope, _convert(raw, RequestEnvelope, request_id))


def decode_reply(data: bytes) -> ReplyEnvelope:
    return cast(ReplyEnvelope, _convert(_unpack(data, _MAX_CONTAINERS_IN_REPLY), ReplyEnvelope))


def decode_event(data: bytes) -> Event:
    return cast(Event, _convert(_unpack(data, _MAX_CONTAINERS_IN_REPLY), Event))


def _unpack(data: bytes, max_containers: int) -> dict[str, object]:
    left = max_containers

    def counted(container: object) -> object:
        nonlocal left
        left -= 1
        if left < 0:
            raise ValueError("too many maps and arrays")
        return container

    try:
        raw = msgpack.unpackb(
            data,
            max_ext_len=0,
            max_array_len=max_containers,
            max_map_len=256,
            object_hook=counted,
            list_hook=counted,
        )
    except (ValueError, TypeError, msgpack.UnpackException) as error:
        raise Undecodable("malformed", f"not usable msgpack: {type(error).__name__}") from None
    if not isinstance(raw, dict):
        raise Undecodable("malformed", "a message must be a map")
    return raw


def _convert(raw: object, schema: Any, request_id: int | None = None) -> object:
    try:
        return msgspec.convert(raw, schema, builtin_types=(bytes,))
    except msgspec.ValidationError as error:
        raise Undecodable("malformed", str(error)[:300], request_id) from None
