import os
import subprocess
import sys

import pytest

from hf_sentcomp.files.atomic import atomic_file, atomic_folder, refuse_overwriting

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals, limits and permissions")


@pytest.fixture
def old(tmp_path):
    (tmp_path / "out.txt").write_text("old")
    return tmp_path / "out.txt"


def write_in_a_process(path, statement):
    code = (
        "import os, resource, sys\n"
        "from hf_sentcomp.files.atomic import atomic_file\n"
        f"with atomic_file(sys.argv[1]) as file:\n    file.write(b'new'); file.flush(); {statement}"
    )
    return subprocess.run([sys.executable, "-c", code, path], capture_output=True, text=True)


@posix
def test_a_replaced_file_keeps_its_permissions_and_links_to_it(old):
    old.chmod(0o640)
    (link := old.with_name("link")).symlink_to(old)
    with atomic_file(link) as file:
        file.write(b"new")
        assert old.read_text() == "old"
    assert (old.read_text(), old.stat().st_mode & 0o777, link.is_symlink()) == ("new", 0o640, True)


@posix
def test_a_kill_leaves_the_old_file(old):
    assert write_in_a_process(old, "os.kill(os.getpid(), 9)").returncode == -9
    assert old.read_text() == "old"


@posix
def test_running_out_of_room_leaves_the_old_file_and_nothing_else(old):
    process = write_in_a_process(old, "resource.setrlimit(resource.RLIMIT_FSIZE, (9, 9)); file.write(b'x' * 99)")
    assert "File too large" in process.stderr
    assert {path: path.read_text() for path in old.parent.iterdir()} == {old: "old"}


def test_a_folder_appears_only_when_finished(tmp_path):
    with pytest.raises(KeyboardInterrupt), atomic_folder(tmp_path / "model") as folder:
        (folder / "a").touch()
        raise KeyboardInterrupt
    assert not list(tmp_path.iterdir())
    with atomic_folder(tmp_path / "model") as folder:
        (folder / "a").touch()
    assert list(tmp_path.rglob("*")) == [tmp_path / "model", tmp_path / "model/a"]


def test_a_folder_with_files_is_replaced_only_on_request(old):
    with pytest.raises(FileExistsError, match="not empty"), atomic_folder(old.parent):
        pass
    with atomic_folder(old.parent, overwrite=True) as folder:
        (folder / "a").touch()
    assert [path.name for path in old.parent.iterdir()] == ["a"]


def test_the_input_is_recognised_under_another_name(old):
    old.with_name("alias").hardlink_to(old)
    with pytest.raises(ValueError, match="is the input file"):
        refuse_overwriting(old, old.with_name("alias"))
