"""From files, a recent entry or an example to an open workspace."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from explain_core.delivery.why import Document, looks_like_why, open_why
from explain_core.examples import open_example
from explain_core.language import _
from explain_core.workspace import Selection, Workspace

from .controls.dialogs import ask_for_files, tell
from .head_start import HeadStart, needs_head_start, predict
from .panels.opening import OpeningScreen
from .preferences import Recent
from .startup import Need
from .workers.failures import message_for
from .workers.latest import Latest

if TYPE_CHECKING:
    from explain_core.models.card import Label
    from explain_core.study import Study

    from .main_window import MainWindow
    from .panels.loader import LoaderPanel


class Opener(QObject):
    """What is open stays open until its replacement has loaded."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self.screen: OpeningScreen | None = None
        self.loader: LoaderPanel | None = None
        self._window = window
        self._job = Latest(window.session.pool)
        self._head_start = HeadStart(window.session, window.startup)
        self._steps: list[Callable[[], None]] = []  # what was asked since the screen came up
        self._study: Study | None = None
        self._confirm = True

    def ask_for_files(self) -> None:
        ask_for_files(self._window, self._window.preferences, _("Open a model and a table"), self.open_files)

    def open_files(
        self,
        files: list[Path],
        target: str | None = None,
        preprocessor: Path | None = None,
        *,
        confirm: bool = True,
    ) -> None:
        """Without `confirm`, files that load cleanly go straight to the charts."""
        client = self._window.client
        if saved := [file for file in files if looks_like_why(file)]:
            self.open_why(saved[0])
        elif client and confirm and len(files) == 1 and self.screen is None:
            client.load_rows(files[0])
        else:
            self._confirm = confirm
            step = partial(self._show_files, files, target, preprocessor)
            self._begin(_("Opening the files…"), step, Need.ALL if confirm else Need.MODELS)

    def open_why(self, path: Path) -> None:
        def show(document: Document) -> None:
            self._close_screen()
            self._window.filing.show(document, path)

        read = partial(self._job.submit, partial(open_why, path), show, self.show_problem)
        self.abandon()
        # Asked before the file is read, since the answer may be to save to this very file.
        self._window.filing.when_safe(partial(self._begin, _("Opening the files…"), read, Need.CHARTS))

    def open_recent(self, recent: Recent) -> None:
        self.abandon()
        preprocessor = Path(recent.preprocessor) if recent.preprocessor else None
        self.open_files([Path(file) for file in recent.files], recent.target, preprocessor, confirm=False)

    def open_example(self, name: str) -> None:
        self.abandon()
        fit = partial(self._job.submit, partial(open_example, name), self.open_workspace, self.show_problem)
        self._begin(_("Opening the example…"), fit)

    def revise(self) -> None:
        """Back to the loader, with what is open."""
        self._study, self._confirm = self._window.session.study, True
        self._begin(_("Opening the files…"), partial(self._show_study, self._study))

    def open_workspace(
        self, workspace: Workspace, *, unsaved: bool = False, label: Label | None = None
    ) -> None:
        """`unsaved` is for what cannot simply be loaded again, such as a newly trained model."""

        def show() -> None:
            self._close_screen()
            self._window.filing.show(Document(workspace, Selection(label=label)), unsaved=unsaved)

        self._window.filing.when_safe(show, otherwise=self.abandon)

    def abandon(self) -> None:
        self._close_screen()
        self._window.show_home()

    def show_problem(self, error: BaseException) -> None:
        self.abandon()
        tell(self._window, _("Could not open it"), message_for(error), problem=True)

    def rebuild(self) -> None:
        """Make the screen anew, in another language or theme."""
        steps, study = self._steps, self._study
        self._close_screen()
        for step in [partial(self._show_study, study)] if study else steps:
            self._study = study
            self._begin(_("Opening the files…"), step)

    def _begin(self, activity: str, step: Callable[[], None], needs: Need = Need.ALL) -> None:
        self._job.cancel()
        if self.screen is None:
            self.screen = OpeningScreen(activity)
            self.screen.abandoned.connect(self.abandon)
            self._window.show_screen(self.screen)
        self._steps.append(step)
        self._when_ready(step, needs)

    def _when_ready(self, step: Callable[[], None], needs: Need) -> None:
        self._window.startup.when_ready(partial(self._take_step, self.screen, step), needs)

    def _take_step(self, screen: OpeningScreen | None, step: Callable[[], None]) -> None:
        if screen is self.screen:
            step()

    def _loader(self) -> LoaderPanel:
        from .panels.loader import LoaderPanel

        assert self.screen
        if self.loader is None:
            self.loader = LoaderPanel(self._window.session.pool)
            self.loader.loaded.connect(self._take_study)
            self.loader.stuck.connect(partial(self._when_ready, self._show_loader, Need.ALL))
            self.loader.accepted.connect(self._accept)
            self.loader.train_requested.connect(self._window.training.on_table)
            self.screen.hold(self.loader)
        if self._confirm:
            self._show_loader()
        return self.loader

    def _show_loader(self) -> None:
        assert self.screen and self.loader
        self.screen.show_panel()
        self.loader.unfold()

    def _show_files(self, files: list[Path], target: str | None, preprocessor: Path | None) -> None:
        self._loader().set_files(files, target, preprocessor)

    def _show_study(self, study: Study) -> None:
        self._loader().show_study(study)

    def _take_study(self, study: Study) -> None:
        self._study = study
        if self._confirm:
            return
        if needs_head_start(study):
            go_on = partial(self._accept_with_head_start, study)
            self._job.submit(partial(predict, study), go_on, go_on)
            self._window.startup.ask(Need.PAGES)
        else:
            self._when_ready(self._accept_unseen, Need.ALL)

    def _accept_with_head_start(self, study: Study, _outcome: object) -> None:
        self._head_start.give(study)
        self._when_ready(self._accept_unseen, Need.PAGES)

    def _accept_unseen(self) -> None:
        if not self._confirm:  # another file may have been dropped meanwhile
            self._accept()

    def _accept(self) -> None:
        if study := self._study:
            self._remember(study)
            self.open_workspace(Workspace((study,)), label=self.loader.label if self.loader else None)

    def _remember(self, study: Study) -> None:
        paths = (
            {role: str(path.resolve()) for role, path in study.recipe.paths.items()} if study.recipe else {}
        )
        if "model" in paths and "table" in paths:
            recent = Recent((paths["model"], paths["table"]), study.target, paths.get("preprocessor"))
            self._window.preferences.add_recent(recent)

    def _close_screen(self) -> None:
        self._job.cancel()
        if self.loader:
            self.loader.blockSignals(True)
        if self.screen:
            self._window.discard(self.screen)
        self.screen = self.loader = self._study = None
        self._steps = []
