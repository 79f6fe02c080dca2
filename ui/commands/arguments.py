"""What the command line accepts."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from explain_core import __version__
from explain_core.errors import InputError
from explain_core.examples import EXAMPLES
from explain_core.language import LANGUAGES

# METHOD -> its call in explain_core
METHODS = {
    "predictions": "predictions",
    "performance": "performance",
    "importance": "importance",
    "coefficients": "coefficients",
    "permutation": "permutation_importance",
    "pdp": "partial_dependence",
    "shap": "shap_blocks",
    "coalitions": "coalitions",
    "lime": "lime",
    "shapes": "shapes",
    "surrogate": "surrogate",
    "reasons": "reasons",
    "agreement": "agreement",
    "correlated": "correlated_groups",
    "ale": "ale",
    "interactions": "interactions",
    "ice-groups": "ice_clusters",
    "dependence": "shap_dependence",
    "actual": "actual_curve",
    "terms": "term_account",
    "confusion": "confusion",
    "calibration": "calibration",
    "groups": "group_scores",
    "changes": "counterfactuals",
    "compare": "compare",
}

_FILES = "(MODEL DATA | FILE.why)"


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See “{self.prog} --help”.")


def parse(arguments: Sequence[str]) -> Namespace:
    """Without a command's name first, the arguments are the window's."""
    commands = {"table": _table, "export": _export, "train": _train}
    if arguments and arguments[0] in commands:
        command, parser, arguments = arguments[0], commands[arguments[0]](), arguments[1:]
    else:
        command, parser = "window", _window()
    parser.add_argument("--language", choices=LANGUAGES)
    return parser.parse_intermixed_args(arguments, Namespace(command=command))


def _window() -> ArgumentParser:
    parser = _Parser(
        "whyfor",
        usage="whyfor [MODEL DATA | FILE.why] [options]\n       whyfor {table,export,train} ...",
        description="Explain a tabular machine-learning model in a window.",
        epilog="“whyfor table” prints one method's result as CSV. “whyfor export” writes a report. "
        "“whyfor train” fits a model to a table.",
    )
    _add_files(parser)
    parser.add_argument("--example", choices=[each.name for each in EXAMPLES], help="open a built-in example")
    parser.add_argument(
        "--self-test",
        dest="command",
        action="store_const",
        const="self_test",
        help="run every view and export on the examples, and say whether they work",
    )
    parser.add_argument("--version", action="version", version=f"whyfor {__version__}")
    return parser


def _table() -> ArgumentParser:
    parser = _Parser(
        "whyfor table",
        usage=f"whyfor table METHOD {_FILES} [options]",
        description="Print one method's result as UTF-8 CSV.",
    )
    parser.add_argument("table", choices=METHODS, metavar="METHOD", help=", ".join(METHODS))
    _add_files(parser)
    _add_choices(parser)
    add = parser.add_argument_group("settings of the method").add_argument
    add("--column", action="append", metavar="NAME", help="twice for a pair of columns")
    add("--row", "--rows", action="extend", type=_rows, metavar="N", help="from 0; also 0,5,10-19")
    add("--label", help="the class to explain")
    add("--unit", choices=("response", "raw"), help="raw is the score before the link, such as log-odds")
    add("--kind", help="of importance (mdi, gain, ...) or of surrogate (tree, linear)")
    add("--metric", help="for permutation: r2, accuracy, roc_auc, ...")
    add("--repeats", type=int, metavar="N")
    add("--together", action="store_true", default=None, help="shuffle correlated columns together")
    add("--grid", metavar="N|A,B,...", help="a count, or the values")
    add("--background", metavar="N|FILE", help="a count of rows, or a table of them")
    add("--method", choices=("interventional", "path"), help="of SHAP")
    add("--kernel-width", type=float, metavar="X", help="for lime")
    add("--goal", type=float, metavar="X", help="for changes: the prediction to reach")
    add("--seed", type=int, metavar="N")
    add("--against", action="append", default=[], type=Path, metavar="MODEL", help="for compare")
    return parser


def _export() -> ArgumentParser:
    parser = _Parser(
        "whyfor export",
        usage=f"whyfor export {_FILES} --out FILE [options]",
        description="Write the standard report, or the one saved in a .why file.",
    )
    _add_files(parser)
    parser.add_argument(
        "--out", type=Path, required=True, metavar="FILE", help=".pptx, .pdf, .html, .xlsx, .why, or a folder"
    )
    parser.add_argument("--case-column", metavar="COLUMN", help="name each case by this column")
    parser.add_argument("--template", type=Path, metavar="DECK.pptx", help="your own slide template")
    _add_choices(parser)
    return parser


def _train() -> ArgumentParser:
    parser = _Parser(
        "whyfor train", description="Fit a model, save it, and print its scores on held-out rows."
    )
    add = parser.add_argument
    add("data", type=Path, metavar="DATA")
    add("--target", required=True, metavar="COLUMN")
    add("--out", type=Path, required=True, metavar="FILE", help="a model file, or a .why file with the table")
    add("--kind", default="ebm", help="ebm, linear, tree, forest, xgboost or svm")
    add("--tune", action="store_true", help="try a few settings, by cross-validation")
    add("--leave-out", action="append", default=[], metavar="COLUMN")
    add("--split-by-time", metavar="COLUMN", help="hold out the latest rows")
    add("--split-by-group", metavar="COLUMN", help="keep each group on one side of the split")
    add("--seed", type=int, default=0, metavar="N")
    _add_reading(parser)
    return parser


def _add_files(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", type=Path, metavar="FILE", help="a model and a table, or a .why file"
    )
    parser.add_argument("--target", metavar="COLUMN", help="the column of actual outcomes")
    parser.add_argument("--preprocessor", type=Path, metavar="FILE", help="one saved apart from the model")


def _add_reading(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("reading the table").add_argument
    add("--weights", metavar="COLUMN", help="a column of row weights")
    add("--encoding", metavar="NAME", help="such as utf-8, cp949 or cp1252")
    add("--sheet", metavar="NAME", help="of an Excel file")
    add("--decimal", choices=(".", ","), metavar="MARK", help=". or ,")
    add("--date-order", choices=("dmy", "mdy", "ymd"))


def _add_choices(parser: ArgumentParser) -> None:
    _add_reading(parser)
    add = parser.add_argument_group("fitting the table to the model").add_argument
    add("--predictions", metavar="COLUMN", help="check the model against predictions saved in the table")
    add("--part", metavar="NAME", help="which model of a saved dict or tuple")
    add("--preprocessor-part", metavar="NAME", help="which preprocessor of it")
    add("--order", type=_names, metavar="A,B,...", help="the columns of a model that has no names")
    add("--missing", type=float, metavar="X", help="the number that marks a missing value; nan for none")
    add("--target-mapping", type=_mapping, metavar="VALUE=CLASS,...", help="such as No=0,Yes=1")
    add(
        "--keep-dummies",
        dest="merge_dummies",
        action="store_false",
        default=None,
        help="leave 0/1 columns apart",
    )
    add(
        "--drop-unusable",
        action="store_true",
        default=None,
        help="leave out the rows that the model cannot predict",
    )


def _rows(text: str) -> list[int]:
    rows: list[int] = []
    for part in text.split(","):
        first, dash, last = part.strip().partition("-")
        if not (first + last).isdecimal() or (dash and not (first and last)) or len(last) > 8:
            raise ArgumentTypeError(f"“{text}” is not a row. Rows count from 0, as in 3 or 0,5,10-19")
        rows += range(int(first), int(last or first) + 1)
    return rows


def _names(text: str) -> tuple[str, ...]:
    return tuple(text.split(","))


def _mapping(text: str) -> dict[str, str]:
    pairs = [part.rpartition("=") for part in text.split(",")]
    if not all(equals for _value, equals, _label in pairs):
        raise ArgumentTypeError(f"“{text}” is not of the form No=0,Yes=1")
    return {value: label for value, _equals, label in pairs}
