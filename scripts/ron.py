"""Reads as much of RON as the gun files use."""

import re
from collections import deque
from typing import Any

_TOKEN = re.compile(r'//[^\n]*|/\*.*?\*/|("(?:\\.|[^"\\])*"|[\w.+-]+|\S)', re.DOTALL)
_CLOSERS = {"(": ")", "[": "]"}


def parse(text: str) -> Any:
    """Structs become dicts and tuples lists. Names are dropped: `Metres(2.0)` becomes 2.0."""
    try:
        return _value(deque(filter(None, _TOKEN.findall(text.removeprefix("\ufeff")))))
    except IndexError:
        raise ValueError("it ends too soon") from None


def _value(tokens: deque[str]) -> Any:
    token = tokens.popleft()
    if token in _CLOSERS:
        return _group(tokens, _CLOSERS[token])
    if token.isidentifier() and tokens[0] == "(":
        inner = _value(tokens)
        return inner[0] if isinstance(inner, list) and len(inner) == 1 else inner
    if token.isidentifier() or token.startswith('"'):
        return token.strip('"')
    return float(token)


def _group(tokens: deque[str], closer: str) -> Any:
    fields, items = {}, []
    while tokens[0] != closer:
        if tokens[1] == ":":
            name, _ = tokens.popleft(), tokens.popleft()
            fields[name] = _value(tokens)
        else:
            items.append(_value(tokens))
        if tokens[0] == ",":
            tokens.popleft()
    tokens.popleft()
    return fields or items
