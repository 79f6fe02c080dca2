"""Draw one view of one study."""

import re

from explain_core.language import speaking
from explain_core.story.scene import Scene
from explain_core.story.views import VIEWS
from explain_core.workspace import Selection, Workspace


def scene_of(study, options=None, **selection):
    return Scene(Workspace((study,)), Selection(**{"row": 3, "sample": 40, **selection}), options or {})


def said(language, key, study, options=None, **selection):
    with speaking(language):
        return draw(key, study, options, **selection)


def check_title(key, study, english, korean, options=None, **selection):
    """The whole English title, and the Korean one's telling parts in their order."""
    title = said("en", key, study, options, **selection).title
    assert title == english, title
    title = said("ko", key, study, options, **selection).title
    assert re.search(".*".join(map(re.escape, korean)), title), title


def draw(key, study, options=None, **selection):
    return VIEWS[key].draw(scene_of(study, options, **selection))
