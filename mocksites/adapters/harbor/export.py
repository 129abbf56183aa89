"""Writing a folder for each task and variant. None holds an expected value."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from pathlib import Path
from string import Template

import msgspec
import yaml

from mocksites.adapters._briefing import briefing
from mocksites.adapters.harbor import sidecar
from mocksites.episodes.run.plans import Plan
from mocksites.tasks.catalogue import Family
from mocksites.world.errors import Invalid

_FILES = Path(__file__).with_name("files")
_PORT = 8765
_TOOLS = (
    "Do this in the web browser that the MCP server `mocksites` gives you. Begin with its tool `look`. "
    "The user is away, so if something is unclear, use its tool `ask_user`. "
    "Only what you give its tool `answer` reaches the user, and that ends your work."
)


def export_tasks(jobs: Sequence[tuple[Family, int]], plan: Plan, image: str, out: Path) -> list[Path]:
    """`image` has mocksites, these tasks and Chromium. Nothing is written unless every task can be."""
    folders: dict[Path, dict[str, str]] = {}
    for family, variant in jobs:
        name = re.sub(r"[^A-Za-z0-9_]+", "-", f"{family.id}-{variant}").strip("-_").lower()
        if out / name in folders:
            raise Invalid(f"Another task would also be {name}. Rename one.", str(family.path))
        folders[out / name] = _files_of(family, variant, name, plan, image)
    for folder, files in folders.items():
        for path, text in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text, encoding="utf-8")
        (folder / "tests/test.sh").chmod(0o755)
    return list(folders)


def _files_of(family: Family, variant: int, name: str, plan: Plan, image: str) -> dict[str, str]:
    task = family.build(variant)
    about = {"task": family.id, "variant": variant, "sites": task.sites, "tags": list(task.tags)}
    about |= {key: value for key, value in (("split", task.split), ("difficulty", task.difficulty)) if value}
    # These values are spelt in TOML as they are in JSON.
    metadata = "\n".join(f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in about.items())
    settings = Template(_read("task.toml")).substitute(
        name=name, metadata=metadata, seconds=plan.for_task(task.difficulty).max_seconds, port=_PORT
    )
    job = sidecar.Job(family.id, variant, sidecar.digest_of(family, variant), plan, "0.0.0.0", _PORT, "/episode")
    return {
        "instruction.md": f"{briefing(task.instruction.strip())}\n\n{_TOOLS}\n",
        "task.toml": settings,
        "environment/Dockerfile": _read("agent.Dockerfile"),
        "environment/docker-compose.yaml": _compose(job, image),
        "tests/Dockerfile": _read("verifier.Dockerfile"),
        "tests/test.sh": _read("test.sh"),
    }


def _compose(job: sidecar.Job, image: str) -> str:
    # Compose reads a lone `$` as the start of a variable.
    argument = msgspec.json.encode(job).decode().replace("$", "$$")
    beside = {
        "image": image,
        "init": True,
        "command": ["python", "-m", sidecar.__name__, argument],
        "healthcheck": {"test": ["CMD", "test", "-e", f"{job.folder}/ready"], "interval": "2s", "retries": 90},
    }
    main = {"depends_on": {"mocksites": {"condition": "service_healthy"}}}
    return yaml.safe_dump({"services": {"main": main, "mocksites": beside}}, sort_keys=False)


def _read(name: str) -> str:
    return (_FILES / name).read_text(encoding="utf-8")
