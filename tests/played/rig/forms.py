"""Which of a test's variants run in every check, and which only in `scripts/soak`."""

from collections.abc import Iterable

import pytest


def long_except(kept: str, variants: Iterable[str]) -> list[object]:
    return [pytest.param(it, marks=() if it == kept else pytest.mark.long) for it in variants]
