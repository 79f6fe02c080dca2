"""The training dialog: the choices, then the progress. A failure or a stop keeps the choices."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QDialog, QHBoxLayout, QProgressBar, QVBoxLayout, QWidget

from explain_core.language import _, ngettext
from explain_core.study import Study
from explain_core.training import train, train_beside

from ..controls.buttons import push_button
from ..controls.labels import plain_label
from ..workers.failures import message_for
from ..workers.latest import Latest
from ..workers.pool import Pool
from .form import TrainingForm
from .survey import Survey


class TrainingDialog(QDialog):
    trained = Signal(object)  # a Study

    def __init__(self, pool: Pool, survey: Callable[[], Survey], parent: QWidget, *, at_once: bool) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Train a model"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.form: TrainingForm | None = None
        self._job, self._at_once = Latest(pool), at_once
        self._started, self._activity = 0.0, ""
        self._clock = QTimer(self, interval=1000)
        self._clock.timeout.connect(self._show_time)
        self.remark, self.problem = (
            plain_label(role="caution", wrap=True),
            plain_label(role="problem", wrap=True),
        )
        self.status, self.bar = plain_label(role="soft"), QProgressBar(textVisible=False)
        self.bar.setFixedSize(180, 6)
        self.bar.setAccessibleName(_("Progress"))
        self.cancel_button, self.train_button = push_button(_("Cancel")), push_button(_("Train"), "primary")
        self.cancel_button.clicked.connect(self._cancel)
        self.train_button.clicked.connect(self._train)
        self.train_button.setDefault(True)
        bottom = QHBoxLayout()
        bottom.addWidget(self.bar)
        bottom.addWidget(self.status, 1)
        bottom.addWidget(self.cancel_button)
        bottom.addWidget(self.train_button)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(16, 14, 16, 14)
        self._column.setSpacing(10)
        self._column.addStretch()
        self._column.addWidget(self.remark)
        self._column.addWidget(self.problem)
        self._column.addLayout(bottom)
        self.remark.hide()
        self.resize(780, 470)
        self.finished.connect(self._stop)
        self._begin(_("Looking at the table…"), survey, self._show_form)

    def _show_form(self, survey: Survey) -> None:
        self._survey, self.form = survey, TrainingForm(survey)
        self._column.insertWidget(0, self.form, 1)
        self.remark.setText(survey.remark)
        self.remark.setVisible(bool(survey.remark))
        self._stop()
        if self._at_once:
            self._train()
        else:
            (self.form.kind if survey.beside else self.form.target).setFocus()

    def _train(self) -> None:
        assert self.form
        work = partial(_trained, self._survey, self.form.target.value, self.form.options())
        self._begin(_("Training…"), work, self._finish)

    def _finish(self, study: Study) -> None:
        self.accept()
        self.trained.emit(study)

    def _begin(self, activity: str, work: Callable[[], Any], take: Callable[[Any], None]) -> None:
        self._started, self._activity = time.monotonic(), activity
        self._show_busy(True)
        self.problem.hide()
        self.status.setText(activity)
        self.bar.setRange(0, 0)
        self._clock.start()
        self._job.submit(work, take, self._fail, self._show_progress)

    def _cancel(self) -> None:
        if self.form and self._clock.isActive():
            self._stop()
        else:
            self.reject()

    def _stop(self) -> None:
        self._job.cancel()
        self._clock.stop()
        self._show_busy(False)
        self.status.setText(
            ngettext("{count} row", "{count} rows", len(self._survey.table)) if self.form else ""
        )

    def _fail(self, error: BaseException) -> None:
        self._stop()
        self.problem.setText(message_for(error))
        self.problem.show()

    def _show_busy(self, busy: bool) -> None:
        self.bar.setVisible(busy)
        self.train_button.setEnabled(not busy and self.form is not None)
        self.cancel_button.setText(_("Stop") if busy and self.form else _("Cancel"))
        if self.form:
            self.form.setEnabled(not busy)

    def _show_progress(self, done: int, total: int) -> None:
        self.bar.setRange(0, total)
        self.bar.setValue(done)

    def _show_time(self) -> None:
        minutes, seconds = divmod(round(time.monotonic() - self._started), 60)
        self.status.setText(f"{self._activity} {minutes}:{seconds:02}")


def _trained(survey: Survey, target: str, options: dict[str, Any]) -> Study:
    if survey.beside:
        return train_beside(survey.beside, isolated=True, **options)
    study = train(survey.table, target, isolated=True, **options)
    return replace(study, notes=(*study.notes, *survey.notes))
