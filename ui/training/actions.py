"""What the menus offer: training on a table, training beside the open model, and saving a model."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QFileDialog

from explain_core.language import _
from explain_core.workspace import Workspace

from ..controls.dialogs import ask_for_files, tell
from ..workers.failures import message_for

if TYPE_CHECKING:
    from explain_core.study import Study

    from ..main_window import MainWindow
    from .survey import Survey


class Training(QObject):
    """Imports wait until they are needed, since this is made before the window appears."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window

    def ask_for_table(self) -> None:
        ask_for_files(
            self._window,
            self._window.preferences,
            _("Choose a table to train on"),
            self._window.opener.open_files,
        )

    def on_table(self, path: Path, choices: dict[str, Any]) -> None:
        from .survey import survey_file

        self._ask(partial(survey_file, path, choices), self._open)

    def another(self) -> None:
        from .survey import survey_another

        self._beside(survey_another, False)

    def glass_box(self) -> None:
        from .survey import survey_beside

        self._beside(survey_beside, True)

    def without_columns(self) -> None:
        from .survey import survey_retraining

        self._beside(survey_retraining, False)

    def save_model(self) -> None:
        from explain_core.delivery.files import safe_file_name

        study, preferences = self._window.session.study, self._window.preferences
        dialog = QFileDialog(
            self._window, _("Save the model"), preferences.text("folder"), "joblib (*.joblib)"
        )
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix("joblib")
        dialog.selectFile(f"{safe_file_name(study.name)}.joblib")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.fileSelected.connect(partial(self._save, study))
        dialog.open()

    def _save(self, study: Study, name: str) -> None:
        from explain_core.delivery.model_file import save_model

        self._window.preferences.put("folder", str(Path(name).parent))
        self._window.session.pool.submit(partial(save_model, study, Path(name)), on_error=self._not_saved)

    def _not_saved(self, error: BaseException) -> None:
        tell(self._window, _("Save the model"), message_for(error), problem=True)

    def _beside(self, survey: Callable[[Workspace, int], Survey], at_once: bool) -> None:
        session = self._window.session
        if session.study.target is None:
            tell(
                self._window,
                _("Train a model"),
                _("This needs the actual outcomes. Choose the target column."),
            )
        else:
            self._ask(partial(survey, session.workspace, session.selection.model), self._add, at_once)

    def _ask(
        self, survey: Callable[[], Survey], take: Callable[[Study], None], at_once: bool = False
    ) -> None:
        from .dialog import TrainingDialog

        dialog = TrainingDialog(self._window.session.pool, survey, self._window, at_once=at_once)
        dialog.trained.connect(take)
        dialog.open()

    def _open(self, study: Study) -> None:
        self._window.opener.open_workspace(Workspace((study,)), unsaved=True)

    def _add(self, study: Study) -> None:
        if self._window.workbench:
            self._window.workbench.models.add([study])
