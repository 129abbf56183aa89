"""Environments for the harnesses that cannot be installed beside our pins. As a program, it refreshes their own."""

import fcntl
import os
import subprocess
import sys
from datetime import UTC, datetime
from pathlib import Path

from uv import find_uv_bin

ROOT = Path(__file__).parents[2]
PINS = Path(__file__).with_name("pins")
#: The extras of each. Harbor, OpenEnv and verifiers each need another version of `mcp`.
EXTRAS = {
    "browsergym": ["browsergym"],
    "harbor": ["harbor", "mcp"],
    "inspect-verifiers": ["inspect", "verifiers"],
    "openenv": ["openenv"],
}
#: What they would otherwise send or fetch: statistics, a table of prices, and checks for updates.
OFFLINE = {
    "DO_NOT_TRACK": "1",
    "FASTMCP_CHECK_FOR_UPDATES": "off",
    "GRADIO_ANALYTICS_ENABLED": "False",
    "HARBOR_TELEMETRY": "0",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "HF_HUB_OFFLINE": "1",
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "PRIME_RUNS_MODE": "disabled",
}


def run(*command, cwd=None, **variables):
    # Without bytecode, each start would compile these large packages again.
    environment = os.environ | OFFLINE | {"PYTHONDONTWRITEBYTECODE": ""} | variables
    ended = subprocess.run(
        list(map(str, command)), cwd=cwd, env=environment, capture_output=True, text=True, timeout=900
    )
    assert ended.returncode == 0, ended.stdout + ended.stderr
    return ended.stdout


def programs_of(name):
    """The `bin` of that environment. It lasts as long as ours, and is brought up to date each time."""
    (folder := Path(sys.prefix) / "harnesses").mkdir(exist_ok=True)
    python = folder / name / "bin/python"
    with (folder / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not python.exists():
            run(find_uv_bin(), "venv", "--clear", "--python", _python_for(name), folder / name)
        wanted = ["--constraint", PINS / f"{name}.txt", "--editable", f"{ROOT}[{','.join(EXTRAS[name])}]"]
        run(find_uv_bin(), "pip", "install", "--exact", "--python", python, *wanted)
    return python.parent


def _python_for(name):
    """Harbor needs 3.12. uv finds one on PATH or fetches one, but does not see those that pyenv has not selected."""
    if name != "harbor" or sys.version_info >= (3, 12):
        return sys.executable
    versions = Path(os.environ.get("PYENV_ROOT") or Path.home() / ".pyenv") / "versions"
    return min(versions.glob("3.1[2-9].*/bin/python"), default=">=3.12")


if __name__ == "__main__":
    for name in sys.argv[1:] or EXTRAS:
        flags = ["--no-header", "--no-annotate", "--upgrade", *(f"--extra={extra}" for extra in EXTRAS[name])]
        flags += ["--python", _python_for(name), "--output-file", PINS / f"{name}.txt"]
        run(find_uv_bin(), "pip", "compile", *flags, ROOT / "pyproject.toml")
    (PINS / "date").write_text(f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}\n")
