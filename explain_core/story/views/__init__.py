"""Every view, by key. Each page's package lists its own, the most useful first."""

import functools
import threading
from collections.abc import Iterator, Mapping
from importlib import import_module

from ..pages import PAGES
from ..view import View

_importing = threading.RLock()  # the pages import from each other, and two threads could get half of one


@functools.cache
def views_on(page: str) -> dict[str, View]:
    """A page loads when it is first asked for, so that the first chart does not wait for them all."""
    with _importing:
        return {view.key: view for view in import_module(f".{page}", __name__).VIEWS}


class _Register(Mapping[str, View]):
    def __getitem__(self, key: str) -> View:
        for views in map(views_on, PAGES):
            if key in views:
                return views[key]
        raise KeyError(key)

    def __iter__(self) -> Iterator[str]:
        return (key for page in PAGES for key in views_on(page))

    def __len__(self) -> int:
        return sum(len(views_on(page)) for page in PAGES)


VIEWS: Mapping[str, View] = _Register()
