"""Finds the servers and the policy in a configuration, or anywhere in a provider's whole reply."""

import contextlib
import json
import re
from collections.abc import Iterator

from netcode.ice.servers import SHAPE, IceConfigError

Fields = dict[str, object]
"""By keys in small letters alone, so that `iceServers`, `ice_servers` and `IceServers` are one."""

_LIST_KEYS = ("iceservers", "iceserverlist")
_URL_KEYS = ("urls", "url", "uris", "uri")
_POLICY_KEYS = ("icetransportpolicy", "icetransports")
_ERROR_KEYS = {"error", "errors", "errcode", "message"}
_SCHEME = re.compile(r"\s*(?:stun|turn)s?:", re.IGNORECASE)
_MAX_DEPTH = 12


def fields_of(entry: dict[str, object]) -> Fields:
    return {re.sub(r"[\s_-]", "", key.lower()): value for key, value in entry.items()}


def urls_of(entry: Fields) -> list[object]:
    """Beside a login they may be under any key."""
    if key := next((key for key in _URL_KEYS if entry.get(key)), None):
        return _listed(entry[key])
    values = (each for value in entry.values() for each in _listed(value))
    return [each for each in values if _is_url(each)] if "username" in entry else []


def entries_in(reply: object) -> list[object]:
    """The one list of servers, wherever it is."""
    named = _values_of(_LIST_KEYS, reply)
    lists = [_listed(_opened(each)) for each in named if not _is_wrapper(each)] + [*_unnamed_lists(reply)]
    if any(each != lists[0] for each in lists):
        raise IceConfigError("it has more than one list of servers, so keep only the one that you want")
    if not any(lists) and isinstance(reply, dict) and _is_error(fields_of(reply)):
        raise IceConfigError("it is an error message from the provider, with no server in it")
    if lists or policy_in(reply):
        return lists[0] if lists else []
    if isinstance(reply, dict) and not urls_of(fields_of(reply)):
        raise IceConfigError(f'it has no "iceServers" and no "urls". It should look like {SHAPE}')
    return _listed(reply)


def policy_in(reply: object) -> str | None:
    policies = {str(value).strip().lower() for value in _values_of(_POLICY_KEYS, reply)}
    if len(policies) > 1:
        raise IceConfigError("it has more than one iceTransportPolicy")
    return next(iter(policies), None)


def _values_of(keys: tuple[str, ...], reply: object) -> list[object]:
    holders = (node for node in _nodes(reply) if isinstance(node, dict))
    return [node[key] for node in holders for key in keys if node.get(key) is not None]


def _nodes(value: object, depth: int = 0) -> Iterator[object]:
    yield (value := _opened(value))
    if isinstance(value, dict | list) and depth < _MAX_DEPTH:
        for child in value.values() if isinstance(value, dict) else value:
            yield from _nodes(child, depth + 1)


def _unnamed_lists(value: object, depth: int = 0) -> Iterator[list[object]]:
    """Those under any other key, such as `data` or `servers`, are known by their URLs."""
    value = _opened(value)
    if any(map(_is_server, _listed(value))) and (depth == 0 or not isinstance(value, str)):
        yield _listed(value)
    elif isinstance(value, dict | list) and depth < _MAX_DEPTH:
        for child in value.values() if isinstance(value, dict) else value:
            yield from _unnamed_lists(child, depth + 1)


def _opened(value: object) -> object:
    """A cloud function's reply has the provider's inside it, as a string."""
    if isinstance(value, str) and value.startswith(("{", "[")):
        with contextlib.suppress(ValueError, RecursionError):
            value = json.loads(value)
    return fields_of(value) if isinstance(value, dict) else value


def _is_server(entry: object) -> bool:
    urls = urls_of(fields_of(entry)) if isinstance(entry, dict) else [entry]
    return any(map(_is_url, urls))


def _is_url(value: object) -> bool:
    return isinstance(value, str) and bool(_SCHEME.match(value))


def _is_wrapper(value: object) -> bool:
    return isinstance(value, dict) and bool(fields_of(value).keys() & _LIST_KEYS)


def _is_error(reply: Fields) -> bool:
    return any(reply.get(key) for key in _ERROR_KEYS) or "error" in reply.values()


def _listed(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]
