"""Every view, by key. Each page's package lists its own, the most useful first."""

from ..view import View
from . import acts, case, compare, good, matters, what_if

VIEWS: dict[str, View] = {
    view.key: view for page in (good, matters, acts, case, what_if, compare) for view in page.VIEWS
}
