import errno
import os
import subprocess
import sys
import zipfile

import numpy as np
import pytest

import explain_core as ec
from explain_core.delivery.why import archive, looks_like_why, open_why, save_workspace
from explain_core.workspace import Workspace
from tests.delivery.why.archives import edit_json, rewrite
from tests.samples import study_of


@pytest.fixture
def path(tmp_path):
    study = study_of(family="linear")
    study.recall(ec.performance)
    save_workspace(Workspace((study,)), tmp_path / "a.why")
    return tmp_path / "a.why"


def assert_refused(path, cause):
    with pytest.raises(ec.InputError, match=cause):
        open_why(path)


def test_a_file_is_known_under_any_name(path):
    assert looks_like_why(path.rename(path.with_name("attachment.zip")))


def test_a_file_from_a_newer_release_says_so(path):
    edit_json(path, "manifest.json", lambda manifest: manifest.update(version=2, saved_by="9.1"))
    rewrite(path, {"work.json": None})
    assert_refused(path, r"newer Whyfor \(9.1\).*Update")


def test_other_files_are_refused(path):
    rewrite(path, {"manifest.json": None})
    assert_refused(path, "not a file that Whyfor saved")
    path.write_text("age,income")
    assert_refused(path, "not a file that Whyfor saved")
    assert_refused(path.with_name("b.why"), "not found")


@pytest.mark.parametrize("share", [0, 0.01, 0.5, 0.999])
def test_a_file_cut_short_is_refused(path, share):
    os.truncate(path, int(share * path.stat().st_size))
    assert_refused(path, "damaged or cut short")


def test_a_changed_byte_never_changes_a_number(path):
    whole, study, refused = path.read_bytes(), study_of(family="linear"), 0
    for place in np.random.default_rng(0).choice(len(whole), 40):
        path.write_bytes(whole[:place] + bytes([whole[place] ^ 0x10]) + whole[place + 1 :])
        try:
            opened = ec.load(path)
            answers = opened.model.predict(opened.frame(slice(None)))
        except ec.InputError:
            refused += 1
        else:
            assert opened.table.equals(study.table) and np.array_equal(
                answers, ec.predictions(study).response
            )
    assert refused > 30


@pytest.mark.parametrize(
    "edit",
    [
        lambda work: work["selection"].update(row=10**6),
        lambda work: work["workspace"].update(report=["score"]),
        lambda work: work["workspace"].update(case_column="absent"),
        lambda work: work["workspace"].update(naming={"$": "Path"}),
        lambda work: work["studies"][0]["study"].update(target="absent"),
        lambda work: work["studies"][0]["study"]["truth"].update(shape=[10**12]),
        lambda work: work["studies"][0]["study"]["truth"].update(dtype="O"),
        lambda work: work["studies"].clear(),
    ],
)
def test_content_of_the_wrong_shape_is_refused(path, edit):
    edit_json(path, "work.json", edit)
    assert_refused(path, "damaged")


def test_a_result_that_cannot_be_read_is_computed_again(path):
    def spoil(results):
        for _question, answer in results[0]:
            if isinstance(answer, dict):
                answer["$"] = "Unknown"

    edit_json(path, "results.json", spoil)
    scores = ec.load(path).recall(ec.performance).to_frame()
    assert scores.equals(ec.performance(study_of(family="linear")).to_frame())


def test_an_oversized_archive_is_refused_before_it_is_unpacked(path, monkeypatch):
    rewrite(path, {"arrays.bin": bytes(64 * 1024**2)})
    monkeypatch.setattr(zipfile.ZipFile, "open", None)
    assert_refused(path, "too large once unpacked")
    monkeypatch.setattr(archive, "MAX_BYTES", 1024**2)
    assert_refused(path, "holds at most")


def test_what_would_be_too_large_to_open_is_not_written(path, monkeypatch):
    earlier = path.read_bytes()
    monkeypatch.setattr(archive, "MAX_BYTES", 1024)
    with pytest.raises(ec.InputError, match="too large"):
        save_workspace(Workspace((study_of(),)), path)
    assert path.read_bytes() == earlier


def test_a_full_disk_leaves_the_earlier_file_whole(path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "")

    earlier = path.read_bytes()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(ec.InputError, match="disk is full"):
        save_workspace(Workspace((study_of(),)), path)
    assert [file.read_bytes() for file in path.parent.iterdir()] == [earlier]


def test_a_crash_half_way_leaves_the_earlier_file_whole(path):
    program = """
import os, sys
from explain_core.delivery.why import archive, open_why, save_workspace
workspace = open_why(sys.argv[1]).workspace
archive._check_sizes = lambda *written: os._exit(7)
save_workspace(workspace, sys.argv[1], layout={"page": "new"})
"""
    earlier = path.read_bytes()
    assert subprocess.run([sys.executable, "-c", program, path]).returncode == 7
    assert path.read_bytes() == earlier
