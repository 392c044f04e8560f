"""Adapts a library once the user has imported it. Importing it here would take far too long."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Any


class _Watcher:
    """Poses as a finder of modules, so that it is asked about each."""

    def __init__(self) -> None:
        self.waiting: dict[tuple[str, str], Callable[[Any], None]] = {}

    def find_spec(self, *_: object, **__: object) -> None:
        for module, member in list(self.waiting):
            found = sys.modules.get(module)
            if hasattr(found, member) and (adapt := self.waiting.pop((module, member), None)):
                adapt(found)


_watcher = _Watcher()
sys.meta_path.insert(0, _watcher)


def when_imported(module: str, member: str, adapt: Callable[[Any], None]) -> None:
    """Calls `adapt` with the module, now or at the first import after it has that member."""
    _watcher.waiting[module, member] = adapt
    _watcher.find_spec()
