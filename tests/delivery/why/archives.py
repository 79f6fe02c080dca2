"""Looking into .why files, and altering them, without the product's own reader."""

import json
import zipfile

from explain_core.story.chart_numbers import chart_frame
from explain_core.story.scene import Scene
from explain_core.story.views import VIEWS


def members_of(path):
    with zipfile.ZipFile(path) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def everything_in(path):
    return b"".join(members_of(path).values())


def rewrite(path, changes):
    """`changes` gives members new content. None removes one."""
    members = members_of(path) | changes
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as zipped:
        for name, content in members.items():
            if content is not None:
                zipped.writestr(name, content)


def edit_json(path, member, edit):
    content = json.loads(members_of(path)[member])
    edit(content)
    rewrite(path, {member: json.dumps(content)})


def shown(chart):
    """All that a chart says, with every digit."""
    return chart.title, chart.footnote, chart.notes, chart_frame(chart).to_csv()


def draw_all(workspace, selection):
    scene = Scene(workspace, selection)
    return {key: shown(view.draw(scene)) for key, view in VIEWS.items() if not view.obstacle(scene)}
