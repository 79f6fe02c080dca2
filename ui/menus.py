"""The menu bar, and with it every shortcut."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from explain_core import __version__
from explain_core.examples import EXAMPLES
from explain_core.language import LANGUAGES, _
from explain_core.story.pages import PAGES

from .appearance import SYSTEM, THEMES
from .controls.dialogs import tell
from .controls.labels import literal
from .workers.failures import log_path

if TYPE_CHECKING:
    from .main_window import MainWindow
    from .workbench import Workbench

_Key = QKeySequence.StandardKey


class Menus(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._for_workbench: list[QAction] = []
        self._top: list[QMenu] = []
        self.build()

    def build(self) -> None:
        bar = self._window.menuBar()
        bar.clear()
        for menu in self._top:
            menu.deleteLater()
        self._for_workbench, self.are_plain = [], self._window.plain
        if self.are_plain:
            self._top = [bar.addMenu(title) for title in (_("&File"), _("&View"), _("&Help"))]
            self._for_client(*self._top)
            return
        fills = {
            _("&File"): self._file,
            _("&Model"): self._model,
            _("&Selection"): self._selection,
            _("&View"): self._view,
            _("&Report"): self._report,
            _("&Help"): self._help,
        }
        self._top = [bar.addMenu(title) for title in fills]
        for fill, menu in zip(fills.values(), self._top, strict=True):
            fill(menu)

    def update(self) -> None:
        for action in self._for_workbench:
            action.setEnabled(self._window.screen_shown is self._window.workbench)

    @property
    def _workbench(self) -> Workbench:
        assert self._window.workbench
        return self._window.workbench

    def _for_client(self, file: QMenu, view: QMenu, about: QMenu) -> None:
        self._opening(file)
        self._closing(file)
        self._looks(view)
        self._add_about(about)

    def _opening(self, menu: QMenu) -> None:
        self._add(menu, _("&Open…"), self._window.opener.ask_for_files, _Key.Open, always=True)
        self._list(menu, _("Open &recent"), self._recent, always=True)

    def _saving(self, menu: QMenu) -> None:
        filing = self._window.filing
        menu.addSeparator()
        self._add(menu, _("&Save"), filing.save, _Key.Save)
        self._add(menu, _("Sa&ve as…"), filing.save_as, "Ctrl+Shift+S")
        self._add(menu, _("&Deliver to a client…"), filing.deliver, "Ctrl+D")
        menu.addSeparator()
        self._add(menu, _("S&wap in a retrained model…"), filing.swap_model)
        self._add(menu, _("Swap in a new ta&ble…"), filing.swap_table)

    def _file(self, menu: QMenu) -> None:
        opener = self._window.opener
        self._opening(menu)
        examples = menu.addMenu(_("Open an &example"))
        for example in EXAMPLES:
            self._add(examples, _(example.title), partial(opener.open_example, example.name), always=True)
        self._saving(menu)
        self._add(menu, _("Change the &target or files…"), opener.revise)
        self._add(menu, _("&Names and units…"), lambda: self._workbench.edit_names(), "F2")
        self._closing(menu)

    def _model(self, menu: QMenu) -> None:
        training = self._window.training
        self._add(menu, _("Train on a &table…"), training.ask_for_table, always=True)
        menu.addSeparator()
        self._add(menu, _("Train a &glass box beside this model"), training.glass_box, "Ctrl+G")
        self._add(menu, _("Train an&other model to compare…"), training.another, "Ctrl+T")
        self._add(menu, _("&Retrain without some columns…"), training.without_columns)
        self._add(menu, _("&Add a model to compare…"), lambda: self._workbench.models.ask(), "Ctrl+Shift+O")
        menu.addSeparator()
        self._add(menu, _("&Save this model…"), training.save_model)
        self._list(menu, _("Remove a &model"), self._removable)

    def _closing(self, menu: QMenu) -> None:
        menu.addSeparator()
        self._add(menu, _("&Close"), self._window.filing.close, _Key.Close, always=self._window.plain)
        quitting = self._add(menu, _("&Quit"), self._window.close, "Ctrl+Q", always=True)
        quitting.setMenuRole(QAction.MenuRole.QuitRole)

    def _selection(self, menu: QMenu) -> None:
        session = self._window.session
        self._add(menu, _("&Find a case"), lambda: self._workbench.find_case(), _Key.Find)
        self._add(menu, _("&Next case"), lambda: self._workbench.step_case(1), "Ctrl+]")
        self._add(menu, _("&Previous case"), lambda: self._workbench.step_case(-1), "Ctrl+[")
        menu.addSeparator()
        self._add(menu, _("Fi&lter the rows…"), lambda: self._workbench.selection_bar.filter.ask(), "Ctrl+L")
        self._add(menu, _("&Clear the filter"), partial(session.select, filter=()), "Ctrl+Shift+L")
        self._add(menu, _("&Undo the what-if changes"), partial(session.select, edits=()))

    def _view(self, menu: QMenu) -> None:
        for number, (page, question) in enumerate(PAGES.items(), 1):
            self._add(menu, _(question), partial(self._show_page, page), f"Ctrl+{number}")
        menu.addSeparator()
        self._list(menu, _("&Open a view on this page"), self._views)
        self._add(menu, _("&Reset the layouts"), lambda: self._workbench.reset_layouts())
        menu.addSeparator()
        self._looks(menu)

    def _report(self, menu: QMenu) -> None:
        self._add(menu, _("&Show the report"), lambda: self._workbench.report.show_panel(), "Ctrl+R")
        self._add(menu, _("&Export the report…"), lambda: self._workbench.report.export(), "Ctrl+E")
        menu.addSeparator()
        self._add(menu, _("&Reason sheets…"), lambda: self._workbench.report.reason_sheets(), _Key.Print)
        self._add(menu, _("&Table of reasons…"), lambda: self._workbench.report.reason_table())

    def _looks(self, menu: QMenu) -> None:
        appearance = self._window.appearance
        languages = {SYSTEM: _("Same as the system"), **LANGUAGES}
        _choose_one(menu.addMenu(_("&Language")), languages, appearance.language, appearance.choose_language)
        themes = {key: _(name) for key, name in THEMES.items()}
        _choose_one(menu.addMenu(_("&Theme")), themes, appearance.theme, appearance.choose_theme)

    def _help(self, menu: QMenu) -> None:
        self._add(menu, _("&How to read this page"), lambda: self._workbench.toggle_help(), "F1")
        self._add_about(menu)

    def _add_about(self, menu: QMenu) -> None:
        self._add(menu, _("&About Whyfor"), self._about, always=True).setMenuRole(QAction.MenuRole.AboutRole)

    def _show_page(self, page: str) -> None:
        if not self._workbench.offers(page):
            self._workbench.models.ask()
        self._workbench.show_page(page)

    def _recent(self, menu: QMenu) -> None:
        for entry in self._window.preferences.recent:
            _action(menu, literal(entry.name), partial(self._window.opener.open_recent, entry))

    def _removable(self, menu: QMenu) -> None:
        studies = self._window.session.workspace.studies
        for place, study in enumerate(studies if len(studies) > 1 else ()):
            _action(menu, literal(study.name), partial(self._workbench.models.remove, place))

    def _views(self, menu: QMenu) -> None:
        from .views.catalogue import entries

        for page, question in PAGES.items():
            group = menu.addMenu(_(question))
            for key, entry in entries().items():
                if entry.page == page:
                    _action(group, entry.name, partial(self._workbench.page.open_view, key))
            group.setEnabled(not group.isEmpty())

    def _about(self) -> None:
        text = _(
            "Whyfor {version} explains tabular machine-learning models. It works offline, and your data "
            "stays on this computer.\n\nUnexpected errors are logged, without any of your data, in {path}",
            version=__version__,
            path=log_path(),
        )
        tell(self._window, _("About Whyfor"), text)

    def _add(
        self,
        menu: QMenu,
        text: str,
        call: Callable[[], object],
        keys: str | _Key = "",
        *,
        always: bool = False,
    ) -> QAction:
        action = _action(menu, text, call)
        action.setShortcut(QKeySequence(keys))
        if not always:
            self._for_workbench.append(action)
        return action

    def _list(self, menu: QMenu, title: str, fill: Callable[[QMenu], None], *, always: bool = False) -> None:
        """A submenu that is filled each time it opens."""
        submenu = menu.addMenu(title)
        submenu.aboutToShow.connect(partial(_refill, submenu, fill))
        if not always:
            self._for_workbench.append(submenu.menuAction())


def _action(menu: QMenu, text: str, call: Callable[[], object]) -> QAction:
    action = menu.addAction(text)
    action.triggered.connect(lambda: call())
    return action


def _refill(menu: QMenu, fill: Callable[[QMenu], None]) -> None:
    for submenu in menu.findChildren(QMenu):
        submenu.deleteLater()
    menu.clear()
    fill(menu)
    if menu.isEmpty():
        menu.addAction(_("None")).setEnabled(False)


def _choose_one(menu: QMenu, choices: Mapping[str, str], chosen: str, choose: Callable[[str], None]) -> None:
    group = QActionGroup(menu)
    for key, name in choices.items():
        action = group.addAction(_action(menu, name, partial(choose, key)))
        action.setCheckable(True)
        action.setChecked(key == chosen)
