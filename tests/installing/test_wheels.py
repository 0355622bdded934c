"""A learner has no compiler, so each pin needs a wheel on each platform in docs/installing.md."""

import subprocess
import sys
import tomllib

import pytest
from packaging.markers import Marker
from packaging.tags import compatible_tags, cpython_tags, mac_platforms
from packaging.utils import parse_wheel_filename

from checkout import ROOT, run_script


def linux(machine):
    return [f"manylinux_2_{glibc}_{machine}" for glibc in range(5, 29)]


# For each system and processor: the oldest Python 3, and the wheels that it takes.
PLATFORMS = {
    ("win32", "AMD64"): (11, ["win_amd64"]),
    ("win32", "ARM64"): (12, ["win_arm64"]),
    ("darwin", "x86_64"): (11, list(mac_platforms((13, 0), "x86_64"))),
    ("darwin", "arm64"): (11, list(mac_platforms((13, 0), "arm64"))),
    ("linux", "x86_64"): (11, linux("x86_64")),
    ("linux", "aarch64"): (11, linux("aarch64")),
}


@pytest.fixture(scope="module")
def pins():
    """Each pin, with its marker and the index's wheels for it."""
    script = run_script()
    env = script.uv_environment(script.ask("-m", "pip", "config", "list"))
    for partial in ["UV_EXTRA_INDEX_URL", "UV_FIND_LINKS"]:  # They may hold one machine's wheels.
        env.pop(partial, None)
    wanted = (ROOT / "requirements.txt").read_text().replace("-e .\n", "")
    uv = [sys.executable, "-m", "uv", "pip", "compile", "-", "--quiet", "--no-deps", "--universal"]
    uv += ["--python-version=3.11", "--format=pylock.toml"]
    return tomllib.loads(subprocess.check_output(uv, input=wanted, text=True, env=env))["packages"]


def tags_of(pin):
    files = (wheel.get("name") or wheel.get("url") or wheel["path"] for wheel in pin["wheels"])
    return {tag for file in files for tag in parse_wheel_filename(file.split("/")[-1])[3]}


@pytest.mark.packaging
@pytest.mark.parametrize(("system", "machine"), PLATFORMS)
def test_every_pin_has_a_wheel(pins, system, machine):
    oldest, kinds = PLATFORMS[system, machine]
    lacking = []
    for minor in range(oldest, run_script().NEWEST[1] + 1):
        python = f"cp3{minor}"
        usable = {*cpython_tags((3, minor), [python], kinds)}
        usable |= {*compatible_tags((3, minor), python, kinds)}
        there = {"sys_platform": system, "platform_machine": machine}
        there["os_name"] = "nt" if system == "win32" else "posix"
        there["python_full_version"] = f"3.{minor}.0"
        needed = [
            pin for pin in pins if "marker" not in pin or Marker(pin["marker"]).evaluate(there)
        ]
        assert len(needed) > 100
        lacking += [(pin["name"], python) for pin in needed if not usable & tags_of(pin)]
    assert lacking == []
