"""Templates of CI files, Dockerfiles and ignore lists."""

from __future__ import annotations

from functools import cache
from importlib.resources import files

import yaml


@cache
def file_templates(kind: str) -> dict[str, str]:
    """The `gitlab_ci_ymls`, `dockerfiles` or `gitignores`, by name."""
    source = yaml.safe_load(files(__package__).joinpath("file_templates.yaml").read_text(encoding="utf-8"))
    return {
        tools.get("names", {}).get(kind, name): source[kind].format(
            name=name, **{**tools, "ignore": "\n".join(tools["ignore"])}
        )
        for name, tools in source["toolchains"].items()
        if kind != "dockerfiles" or "run" in tools
    }
