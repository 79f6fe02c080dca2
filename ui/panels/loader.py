"""The loader: the files, what was understood of them, and the choices that settle the rest."""

from dataclasses import asdict, replace
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QVBoxLayout, QWidget

from explain_core.errors import InputError
from explain_core.language import _
from explain_core.loading import Choices
from explain_core.loading.attempt import Attempt, Sources, attempt, role_of, sort_files, sources_of
from explain_core.loading.findings import Findings
from explain_core.loading.table import Table
from explain_core.memo import Memo
from explain_core.models.card import Label
from explain_core.study import Study

from ..controls.buttons import push_button
from ..workers.failures import message_for
from ..workers.latest import Latest
from ..workers.pool import Pool
from .loader_slot import Slot

if TYPE_CHECKING:
    from .loader_choices import ChoiceForm
    from .loader_summary import Understood

_OF_FILE = ("encoding", "sheet", "decimal", "date_order")
# The choices that were about a file, and so go when it is replaced.
_ABOUT = {
    "model": (
        "part",
        "preprocessor_part",
        "order",
        "missing",
        "target_mapping",
        "drop_unusable",
        "predictions",
    ),
    "preprocessor": ("preprocessor_part", "order", "drop_unusable"),
    "table": (*_OF_FILE, "target", "order", "target_mapping", "drop_unusable", "weights", "predictions"),
}


class LoaderPanel(QWidget):
    loaded = Signal(object)  # a Study, each time the files and choices make one
    stuck = Signal()  # they make none, until the user adds or chooses something
    accepted = Signal()
    train_requested = Signal(object, object)  # the table's path, and keywords for `load_table`

    def __init__(self, pool: Pool) -> None:
        super().__init__()
        self._job, self._sorting = Latest(pool), Latest(pool)
        self._kept = Memo(4, kind=lambda key: key[0])
        self._sources: Sources = {}
        self._choices = Choices()
        self._unsorted: list[Path] = []
        self._revised: Study | None = None  # its test rows outlast a change of choices
        self.table: Table | None = None  # what was read, while there is no model
        self.slots: dict[str, Slot] = {}
        self._top, self._middle = QHBoxLayout(), QHBoxLayout()
        self.form: ChoiceForm | None = None
        self.understood: Understood | None = None
        self.train_button = push_button(_("Train a model…"), "primary")
        self.accept_button = push_button(_("Explain the model"), "primary")
        self.retry_button = push_button(_("Read the files again"))
        self.busy = QProgressBar()
        self.busy.setAccessibleName(_("Opening the files…"))
        self.busy.setRange(0, 0)
        self.busy.setTextVisible(False)
        self.busy.setFixedSize(200, 6)
        self._lay_out()
        self.accept_button.clicked.connect(self.accepted)
        self.retry_button.clicked.connect(self._retry)
        self.train_button.clicked.connect(self._ask_to_train)
        self._show(Attempt(Findings()))

    @property
    def label(self) -> Label | None:
        """The class chosen to be explained, or None for the default."""
        return self.form.label if self.form else None

    def unfold(self) -> None:
        """Build what only a user who looks needs. Files that open straight away skip this."""
        if self.form is None:
            from .loader_choices import ChoiceForm
            from .loader_summary import Understood

            self._add_slots()
            self.form, self.understood = ChoiceForm(), Understood()
            self._middle.addWidget(self.form, 1)
            self._middle.addWidget(self.understood, 2)
            self.form.changed.connect(self._choose)
            in_order = (self.understood.preview, self.retry_button, self.train_button, self.accept_button)
            for first, second in pairwise(in_order):
                self.setTabOrder(first, second)
            self._show_details(*self._details)

    def set_files(
        self, files: list[Path], target: str | None = None, preprocessor: Path | None = None
    ) -> None:
        """Files may come in any order, and in several calls."""
        self._unsorted += files
        self._wait()
        take = partial(self._take_files, target, {"preprocessor": preprocessor} if preprocessor else {})
        self._sorting.submit(partial(sort_files, list(self._unsorted), self._kept), take, self._fail)

    def show_study(self, study: Study) -> None:
        """Start from what is open. It stays as it is until a file or a choice changes."""
        self._revised = study
        self._choices = study.recipe.choices if study.recipe else Choices()
        self._wait()
        self._job.submit(partial(_looked_at, study, self._choices, self._kept), self._show_open, self._fail)

    def _add_slots(self) -> None:
        self.slots = {
            "model": Slot(_("Model"), _("Drop it here, or choose it")),
            "preprocessor": Slot(_("Preprocessor"), _("Only if it was saved separately")),
            "table": Slot(_("Table"), _("CSV, TSV, Excel or Parquet")),
        }
        for role, slot in self.slots.items():
            self._top.addWidget(slot, 1)
            slot.chosen.connect(partial(self._put, role))
        self._show_sources()

    def _lay_out(self) -> None:
        foot = QHBoxLayout()
        foot.addWidget(self.busy)
        foot.addStretch()
        foot.addWidget(self.retry_button)
        foot.addWidget(self.train_button)
        foot.addWidget(self.accept_button)
        column = QVBoxLayout(self)
        column.setContentsMargins(24, 4, 24, 10)
        column.setSpacing(12)
        column.addLayout(self._top)
        column.addLayout(self._middle, 1)
        column.addLayout(foot)

    def _take_files(self, target: str | None, stated: Sources, roles: Sources) -> None:
        self._unsorted = []
        self._replace(roles | stated)
        self._choose({"target": target} if target else {})

    def _put(self, role: str, file: Path | None) -> None:
        self._replace({role_of(file, role) if file else role: file})
        self._choose({})

    def _retry(self) -> None:
        self._choose({})

    def _replace(self, roles: Sources) -> None:
        self._sources, self._revised = self._sources | roles, None
        defaults = asdict(Choices())
        self._choices = replace(
            self._choices, **{name: defaults[name] for role in roles for name in _ABOUT[role]}
        )

    def _choose(self, changes: dict[str, Any]) -> None:
        if "target" in changes:
            order = self._choices.order
            is_input = order is not None and changes["target"] in order
            changes = {"target_mapping": None, "order": None if is_input else order, **changes}
        self._choices = replace(self._choices, **changes)
        self._wait()
        self._job.submit(partial(attempt, self._sources, self._choices, self._kept), self._take, self._fail)

    def _wait(self) -> None:
        self._job.cancel()
        self._show_sources()
        self.busy.show()
        self.accept_button.setEnabled(False)
        self.train_button.setEnabled(False)

    def _take(self, result: Attempt) -> None:
        self._show(result)
        if study := result.study:
            if self._revised and len(self._revised.table) == len(study.table):
                study = replace(study, name=self._revised.name, held_out=self._revised.held_out)
            self.loaded.emit(study)
        else:
            self.stuck.emit()

    def _show_open(self, looked_at: tuple[Sources, Attempt]) -> None:
        self._sources, result = looked_at
        self._show(result)

    def _fail(self, error: BaseException) -> None:
        self._unsorted = []
        self._take(Attempt(Findings(), problem=InputError(message_for(error))))

    def _show(self, result: Attempt) -> None:
        has_model, has_table = (self._sources.get(role) is not None for role in ("model", "table"))
        self.table = result.table
        offers_training = has_table and not has_model
        self._show_sources()
        self.busy.hide()
        self._show_details(result, self._choices, has_model)
        self.retry_button.setVisible(result.problem is not None)
        self.train_button.setVisible(offers_training)
        self.train_button.setEnabled(result.table is not None)
        self.accept_button.setVisible(not offers_training)
        self.accept_button.setEnabled(result.study is not None)

    def _show_details(self, result: Attempt, choices: Choices, has_model: bool) -> None:
        self._details = result, choices, has_model
        if self.form and self.understood:
            self.form.show_attempt(result, choices, has_model)
            self.understood.show_attempt(result, has_model)

    def _show_sources(self) -> None:
        for role, slot in self.slots.items():
            slot.show_source(self._sources.get(role))

    def _ask_to_train(self) -> None:
        assert self.form
        stated = {name: value for name in _OF_FILE if (value := getattr(self._choices, name))}
        self.train_requested.emit(self._sources["table"], stated | {"target": self.form.target.value or None})


def _looked_at(study: Study, choices: Choices, kept: Memo) -> tuple[Sources, Attempt]:
    """The open study, with what loading its sources again finds out, which tells the relevant controls."""
    sources = sources_of(study)  # It unpacks the model of a .why file, so it is work for the pool.
    return sources, Attempt(attempt(sources, choices, kept).found, study=study)
