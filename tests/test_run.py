"""`python run.py`: what it installs, and when."""

import re
import shutil
import sys

import pytest

from checkout import ROOT, copy_checkout, run_script

TOOLS = {"hypothesis", "mypy", "playwright", "pytest-xdist", "ruff", "selenium", "statsmodels"}


def pinned(name):
    return set(re.findall(r"^([\w-]+)==", (ROOT / name).read_text(), re.MULTILINE))


def test_a_learner_gets_nbval_and_no_other_tool():
    assert "nbval" in pinned("requirements.txt")
    assert not TOOLS & pinned("requirements.txt")
    assert pinned("tests/requirements.txt") >= TOOLS


def test_uv_is_sent_where_pip_would_go():
    config = """\
:env:.find-links='/wheels /more'
global.index-url='https://general.example/simple'
install.index-url='https://mirror.example/simple?a=b'
download.cert='/not/for/installing.pem'
"""
    env = run_script().uv_environment(config)
    assert env["UV_INDEX_URL"] == "https://mirror.example/simple?a=b"
    assert env["UV_FIND_LINKS"] == "/wheels,/more"
    assert env.get("SSL_CERT_FILE") != "/not/for/installing.pem"
    assert run_script().uv_environment("global.no-index='true'") is None


def installing(version, failing=()):
    """The commands that would install the course, if those that start with `failing` failed."""
    script, commands = run_script(), []

    def succeeds(*command, env=None):
        commands.append(" ".join(command))
        return command[0] not in failing

    script.succeeds, script.ask = succeeds, lambda *command: "done" * ("ensurepip" in command)
    script.install("nbval", version)
    return commands[1:]


@pytest.mark.parametrize(
    ("version", "wanted"),
    [((3, 14), "-r requirements.txt"), ((3, 15), "-r requirements.txt"), ((3, 16), "-e .[nbval]")],
)
def test_a_newer_python_is_tried_and_not_refused(version, wanted):
    (command,) = installing(version)
    assert command.endswith(wanted)


def test_pip_takes_over_from_uv_and_a_failure_names_a_remedy():
    assert [command.split()[0] for command in installing((3, 13), ["uv"])] == ["uv", "pip"]
    with pytest.raises(SystemExit, match="Check the network"):
        installing((3, 13), ["uv", "pip"])


@pytest.mark.packaging
def test_a_venv_is_kept_while_it_works_and_rebuilt_when_it_is_broken(tmp_path):
    first = copy_checkout(tmp_path / "first place")
    (first / "requirements.txt").write_text("-e .\n")  # The libraries make no difference here.
    script = run_script(first)
    assert [script.prepare("nbval"), script.prepare("nbval")] == [True, False]
    assert script.venv_version() == sys.version_info[:2]

    libraries = next(script.VENV.glob("**/site-packages"))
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
