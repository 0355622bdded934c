"""The environment that `python run.py` makes."""

import shutil
import sys

import pytest

from checkout import copy_checkout, run_script


@pytest.mark.packaging
def test_a_venv_is_kept_while_it_works_and_rebuilt_when_it_is_broken(tmp_path):
    first = copy_checkout(tmp_path / "first place, Łódź")
    # The other libraries make no difference here.
    (first / "requirements.txt").write_text("-e .\nrfc3987-syntax\n")
    script = run_script(first)
    assert [script.prepare("nbval"), script.prepare("nbval")] == [True, False]
    assert script.venv_version() == sys.version_info[:2]

    libraries = next(script.VENV.glob("**/site-packages"))
    assert list(libraries.glob("rfc3987*")) == []  # It would slow every kernel's start.
    # Python would skip a hidden one, as in iCloud, and on Windows it would misread this path.
    assert [path for path in libraries.glob("*.pth") if b"first place" in path.read_bytes()] == []
    assert (libraries / "normaleq" / "__init__.py").read_bytes().isascii()
    for part in [libraries, script.PYTHON]:  # as after an upgrade in place, or an uninstall
        hidden = part.rename(part.with_name("hidden"))
        assert script.venv_version() is None
        hidden.rename(part)

    shutil.copytree(first, tmp_path / "moved", symlinks=True)
    script = run_script(tmp_path / "moved")
    assert script.venv_version() is None  # It would run the code in the first place.
    shutil.rmtree(first)
    assert [script.prepare("nbval"), script.prepare("nbval")] == [True, False]
    assert script.venv_version() == sys.version_info[:2]
