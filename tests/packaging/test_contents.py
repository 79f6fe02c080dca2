import re
from pathlib import Path

import contents
import layout
import notices
import pytest


@pytest.mark.parametrize(
    "place",
    [
        "PySide6/Qt/plugins/platforms/libqxcb.so",
        "PySide6/Qt/plugins/platforms/libqcocoa.dylib",
        "PySide6/plugins/platforms/qwindows.dll",
        "PySide6/Qt/plugins/platforminputcontexts/libibusplatforminputcontextplugin.so",  # types Hangul
        "PySide6/Qt/plugins/imageformats/libqsvg.so",
        "PySide6/translations/qtbase_ko.qm",
        "babel/locale-data/ko.dat",
        "onnxruntime/capi/onnxruntime_pybind11_state.pyd",
        "sklearn/datasets/data/wine_data.csv",
    ],
)
def test_what_the_program_loads_by_name_is_kept(place):
    assert contents.is_wanted(place)


@pytest.mark.parametrize(
    "place",
    [
        "pyarrow/libarrow_flight.so.2700",
        "pyarrow/include/arrow/api.h",
        "interpret/root/bld/lib/libebm_linux_x64_debug.so",
        "PySide6/translations/qtbase_de.qm",
        "PySide6/Qt/plugins/platforminputcontexts/libqtvirtualkeyboardplugin.so",  # GPL only
    ],
)
def test_what_is_never_loaded_is_left_out(place):
    assert not contents.is_wanted(place)


def test_a_developers_packages_are_left_out_and_no_required_one_is():
    excluded = set(contents.excluded_modules())
    assert {"pytest", "shap", "catboost", "matplotlib"} <= excluded
    assert not excluded & {"sklearn", "xgboost", "lightgbm", "interpret", "lime", "PIL", "llvmlite", "ui"}


def test_every_file_of_the_source_is_a_module_or_shipped_as_data():
    modules, data = set(contents.own_modules()), {path for path, _place in contents.own_data()}
    assert {"ui.commands.self_test", "explain_core.reading.models.legacy", "explain_core"} <= modules
    files = {path for name in ("explain_core", "ui") for path in (layout.ROOT / name).rglob("*.*")}
    assert {path for path in files if path.suffix != ".py" and "__pycache__" not in path.parts} <= data


def test_the_notices_name_what_is_shipped_with_its_terms_and_nothing_else():
    import interpret
    import numpy
    from PySide6 import QtCore

    text = notices.text_for([numpy.__file__, QtCore.__file__, interpret.__file__])
    listed = re.findall(r"^  (\S+)", text[: text.index("=====")], re.MULTILINE)
    assert {name.lower() for name in listed} == {
        *("python", "pretendard", "numpy", "pyside6_essentials", "interpret-core", "pyinstaller")
    }
    for terms in (
        "NumPy Developers",
        "GNU LESSER GENERAL PUBLIC LICENSE",
        "InterpretML",
        "Open Font License",
    ):
        assert terms in text


def test_a_library_with_no_licence_stops_the_build(monkeypatch):
    import shiboken6

    monkeypatch.setattr(notices, "_ADDED", {})
    with pytest.raises(SystemExit, match="shiboken6"):
        notices.text_for([shiboken6.__file__])


def test_the_installer_names_the_programs_that_the_build_makes():
    script = Path(layout.PACKAGING, "installer.nsi").read_text("utf-8")
    assert f'"$INSTDIR\\{layout.WINDOWED}.exe" "%1"' in script
    assert layout.NOTICES.name in script
    assert "HKLM" not in script
