"""Results that are computed once and reused, even when two threads ask at the same moment."""

import threading
from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable
from typing import Any

from .blocks import check_cancelled


class Memo:
    """Keeps `size` results. When full, the commonest `kind` of key loses its least recently used."""

    def __init__(self, size: int, kind: Callable[[Any], Hashable] = lambda key: None) -> None:
        self._size, self._kind = size, kind
        self._results: OrderedDict[Hashable, Any] = OrderedDict()
        self._computing: set[Hashable] = set()
        self._changed = threading.Condition()

    def get[Result](self, key: Hashable, compute: Callable[[], Result]) -> Result:
        with self._changed:
            while key in self._computing:
                self._changed.wait(0.05)
                check_cancelled()
            if key in self._results:
                self._results.move_to_end(key)
                return self._results[key]
            self._computing.add(key)
        try:
            result = compute()
            self.put(key, result)
            return result
        finally:
            with self._changed:
                self._computing.discard(key)
                self._changed.notify_all()

    def put(self, key: Hashable, result: object) -> None:
        with self._changed:
            self._results[key] = result
            while len(self._results) > self._size:
                commonest = Counter(map(self._kind, self._results)).most_common(1)[0][0]
                del self._results[next(old for old in self._results if self._kind(old) == commonest)]

    def items(self) -> list[tuple[Hashable, Any]]:
        with self._changed:
            return list(self._results.items())
