import errno

import pytest

from explain_core.delivery.files import atomic_folder, atomic_write, safe_file_name
from explain_core.errors import InputError


def test_a_full_disk_leaves_the_earlier_file_whole(tmp_path):
    (tmp_path / "a").write_text("earlier")
    with pytest.raises(InputError, match="disk is full"), atomic_write(tmp_path / "a") as file:
        file.write(b"half")
        raise OSError(errno.ENOSPC, "")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier"]


def test_a_folder_that_cannot_be_written_to_is_named(tmp_path, monkeypatch):
    def refuse(*asked):
        raise PermissionError

    monkeypatch.setattr("pathlib.Path.open", refuse)
    with (
        pytest.raises(InputError, match=f"{tmp_path.name} cannot be written to"),
        atomic_write(tmp_path / "a"),
    ):
        pass


def test_a_folder_appears_whole_or_not_at_all_and_keeps_other_files(tmp_path):
    with pytest.raises(ZeroDivisionError), atomic_folder(tmp_path / "out") as draft:
        (draft / "half").touch()
        raise ZeroDivisionError
    assert not list(tmp_path.iterdir())
    for name in ("mine", "new"):
        with atomic_folder(tmp_path / "out") as draft:
            (draft / name).touch()
    assert sorted(file.name for file in tmp_path.rglob("*")) == ["mine", "new", "out"]


@pytest.mark.parametrize(
    ("text", "name"),
    [("../x", "x"), ("<b>x</b>", "b x b"), ("CON", "_CON"), ("..", "whyfor"), ("가\n나", "가 나")],
)
def test_a_file_name_cannot_leave_its_folder(text, name):
    assert safe_file_name(text) == name
