import pytest


@pytest.fixture
def launch(qtbot, tmp_path, monkeypatch):
    """Starts the real window, with settings of its own and no kernels compiled ahead of need."""
    from tests.ui.driver import Driver
    from ui import startup
    from ui.appearance import Appearance
    from ui.main_window import MainWindow
    from ui.preferences import Preferences

    monkeypatch.setattr(startup, "_warm_up", lambda: None)
    windows = []

    def launch(language="en"):
        preferences = Preferences(tmp_path / "settings.ini")
        windows.append(MainWindow(preferences, Appearance(preferences, language)))
        windows[-1].showNormal()
        windows[-1].resize(1366, 768)
        driver = Driver(windows[-1], qtbot)
        driver.settle()
        return driver

    yield launch
    for window in windows:
        window.filing.accept_as_kept()
        window.close()
        window.deleteLater()
    qtbot.wait(1)


@pytest.fixture
def app(launch):
    return launch()


@pytest.fixture
def views(monkeypatch):
    """An empty register of views, for a test to fill."""
    from ui.views import catalogue

    register = {}
    monkeypatch.setattr(catalogue, "VIEWS", register)
    monkeypatch.setattr(
        catalogue, "views_on", lambda page: {key: view for key, view in register.items() if view.page == page}
    )
    return register
