"""`mocksites report`."""

from __future__ import annotations

import json
from contextlib import suppress
from pathlib import Path

import click

from mocksites.cli._output import brief, json_option, print_json
from mocksites.cli._results import compared, headline
from mocksites.episodes.folders import write_json
from mocksites.episodes.reports.comparisons import cautions, compare
from mocksites.episodes.reports.episodes import read_runs, refuse_mixed_releases
from mocksites.episodes.reports.page import render
from mocksites.episodes.reports.paper import write_paper
from mocksites.episodes.reports.summaries import summarise

_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command("report")
@click.argument("folders", nargs=-1, required=True, type=_FOLDER, metavar="DIR...")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE.html",
    help="The JSON goes beside it.  [default: report.html in DIR, or here for several]",
)
@click.option("--frames", type=click.IntRange(0), default=30, show_default=True, help="Most screenshots an episode.")
@click.option("--mix-releases", is_flag=True, help="Report episodes of different releases together, with a caution.")
@click.option(
    "--paper",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Also write tables there as CSV and LaTeX, and charts as SVG.",
)
@json_option
def command(
    folders: list[Path], out: Path | None, frames: int, mix_releases: bool, paper: Path | None, as_json: bool
) -> None:
    """Write one self-contained page, and JSON, about the episodes that `run` or `check --out` kept.

    Each later run is compared with the first.
    """
    if out and out.suffix not in (".html", ".htm"):
        raise click.BadParameter(f"Expected a name that ends in .html; got {str(out)!r}.", param_hint="--out")
    runs = read_runs(list(folders))
    if not mix_releases:
        refuse_mixed_releases(runs)
    summaries = [summarise(run) for run in runs]
    comparisons = compare(summaries)
    figures = {"format": 1, "cautions": cautions(summaries), "runs": summaries, "comparisons": comparisons}
    out = out or (folders[0] if len(runs) == 1 else Path()) / "report.html"
    _refuse_to_overwrite(out.with_suffix(".json"))
    written = write_paper(paper, summaries, comparisons) if paper else 0
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_text(render(runs, summaries, comparisons, frames), encoding="utf-8")
    write_json(out.with_suffix(".json"), figures)
    if as_json:
        print_json(figures)
    for line in [*map(headline, summaries), *map(compared, comparisons), *cautions(summaries)]:
        click.echo(brief(line, 400), err=as_json)
    click.echo(f"Wrote {out} ({out.stat().st_size / 1e6:.1f} MB) and {out.with_suffix('.json')}", err=as_json)
    if paper:
        click.echo(f"Wrote {written} tables and charts to {paper}", err=as_json)


def _refuse_to_overwrite(file: Path) -> None:
    """`--out run.html` would otherwise replace a run's settings, which nobody named."""
    if not file.exists():
        return
    with suppress(ValueError, TypeError):
        if {"format", "cautions", "runs"} <= set(json.loads(file.read_bytes())):
            return
    raise click.ClickException(f"The report's JSON would replace {file}, which is not a report. Give another --out.")
