"""`mocksites grade`."""

from __future__ import annotations

from pathlib import Path

import click

from mocksites.cli._verdicts import gives_verdict
from mocksites.grading.verdicts import grade
from mocksites.kit.installed import installed_sites
from mocksites.release.identity import current_release
from mocksites.tasks.folders import EpisodeFolder
from mocksites.world.archive import Archive
from mocksites.world.limits import Limits
from mocksites.world.values import Record


@click.command("grade")
@click.argument("file", type=click.Path(exists=True, path_type=Path))
@gives_verdict
def command(file: Path, options: Record) -> Record:
    """Grade an exported world, with no server. Exits 0 only if it passed.

    FILE may also be an episode's folder from `check --out`, whose answer and last address are then used.
    """
    if file.is_dir():
        record = EpisodeFolder(file).record()
        options = {"answer": record.answer, "url": record.url, "scores": record.scores, **options}
        file = EpisodeFolder(file).export
    sites, limits = installed_sites(), Limits.from_environment()
    return grade(Archive.unpack(file.read_bytes(), limits).episode(sites, limits), options, current_release(sites))
