"""A simple stand-in for the model."""

from dataclasses import replace

import numpy as np

from ....language import N_, _
from ....methods.rules import Branch
from ....methods.surrogate import Slope, Surrogate, surrogate
from ...charts import Axis, Bars, BarSeries, Chart, TreeNode
from ...findings.fidelity import fidelity_finding, fidelity_notes
from ...findings.rules import rule_text
from ...numbers import fixed, number, percent
from ...scene import Scene, footnote
from ...view import Option, View
from ...words import Words
from . import curves

_MOST_SLOPES = 8


def _compute(scene: Scene) -> Surrogate:
    kind, depth = scene.options["kind"], int(scene.options["depth"])
    return scene.study.recall(surrogate, kind=kind, label=scene.label, rows=scene.everyone, depth=depth)


def _describe(scene: Scene, result: Surrogate) -> Chart:
    words = replace(scene.words, unit="response")
    body: TreeNode | Bars
    if result.tree is None:
        body, subtitle = (
            _bars(words, result),
            _("A linear surrogate: a formula fitted to the model's predictions"),
        )
        shown = _(
            "the {shown} largest of {total} terms; numbers per standard deviation",
            shown=len(body.names),
            total=len(result.slopes),
        )
    else:
        means = [leaf.mean[0] for _path, leaf in result.tree.leaves()]
        body, shown = _node(words, result.tree, "", min(means), max(means)), _("in brackets: share of rows")
        subtitle = _("A surrogate tree, fitted to the model's predictions")
    checked = len(result.checked_rows)
    return Chart(
        fidelity_finding(result),
        subtitle,
        body,
        footnote(
            words.outcome_axis().label,
            shown,
            scene.rows_used(len(result.fitted_rows) + checked, scene.everyone),
            _(
                "R² = {fidelity} on {count:,} rows kept out of the fit",
                fidelity=number(result.fidelity, 2),
                count=checked,
            ),
        ),
        fidelity_notes(result),
    )


def _node(words: Words, branch: Branch, answer: str, low: float, high: float) -> TreeNode:
    if not branch.children:
        mean = float(branch.mean[0])
        text = f"{words.amount(mean)} ({percent(branch.share)})"
        return TreeNode(text, "", answer, (mean - low) / (high - low) if high > low else 0.5)
    # The question is the plainer of the two rules.
    yes, no = sorted(
        branch.children, key=lambda side: side.rule is not None and side.rule.negated + side.rule.or_missing
    )
    assert yes.rule is not None
    children = _node(words, yes, _("yes"), low, high), _node(words, no, _("no"), low, high)
    return TreeNode(f"{rule_text(words, yes.rule)}?", branch=answer, children=children)


def _bars(words: Words, result: Surrogate) -> Bars:
    slopes = result.slopes[:_MOST_SLOPES]
    sizes = np.array([slope.per_sd if slope.role == "number" else slope.per_unit for slope in slopes])
    order = np.argsort(-np.abs(sizes), kind="stable")
    slopes, sizes = tuple(slopes[place] for place in order), sizes[order]
    axis, texts = words.change_axis(), tuple(words.change(size) for size in sizes)
    if result.kind == "logistic":
        outcome = _("log-odds of {label}", label=words.class_name())
        axis = Axis(_("Effect on the {outcome}", outcome=outcome))
        texts = tuple(fixed(size, 2, signed=True) for size in sizes)
    names = tuple(_slope_name(words, slope) for slope in slopes)
    return Bars(
        names, (BarSeries("", sizes, texts, "signed"),), axis, tuple(slope.column for slope in slopes)
    )


def _slope_name(words: Words, slope: Slope) -> str:
    name = words.name(slope.column)
    if slope.role == "number":
        return name
    if slope.reference is None:
        return _("{column} is missing", column=name)
    level = _("other") if slope.role == "other levels" else words.value(slope.column, slope.level)
    return _(
        "{column} = {level} (vs {reference})",
        column=name,
        level=level,
        reference=words.value(slope.column, slope.reference),
    )


SURROGATE = View(
    "surrogate",
    "acts",
    N_("Simple stand-in"),
    N_(
        "A small tree, or one formula, is fitted to the model's predictions, not to the actual outcomes. "
        "Follow the tree's questions to a box to read the typical prediction for such cases. The title says "
        "how much of the variation in the predictions the stand-in reproduces on rows that it was not "
        "fitted to. When that is low, it says little about the model; even when it is high, it may use a "
        "column in place of a close relative."
    ),
    _compute,
    _describe,
    frozenset({"label", "filter"}),
    options=(
        Option(
            "kind", N_("Kind"), "choice", "tree", lambda scene: [("tree", _("Tree")), ("linear", _("Linear"))]
        ),
        Option(
            "depth",
            N_("Depth"),
            "number",
            3,
            limits=(1, 4),
            shown=lambda scene: scene.options.get("kind") != "linear",
        ),
    ),
    plain=True,
    concerns=curves.UNCORRELATED_CONCERNS,
)
