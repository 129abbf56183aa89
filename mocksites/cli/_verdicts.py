"""What `mocksites grade` and `mocksites world grade` share."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, BinaryIO

import click

from mocksites.cli._data_files import read_document
from mocksites.cli._output import brief, json_option, print_json
from mocksites.client.client import ClientError
from mocksites.grading.verdicts import incidents
from mocksites.world.errors import Invalid
from mocksites.world.values import Record


def colour_of(verdict: Record) -> str:
    return {"passed": "green", "failed": "red"}.get(verdict["status"], "yellow")


def gives_verdict(function: Callable[..., Record]) -> Callable[..., None]:
    """Add the flags of grading, pass them as `options`, print the verdict, and exit 1 unless it is `passed`."""

    @click.option("--answer", help="What the agent said.")
    @click.option("--url", help="The agent's last address.")
    @click.option("--expect", type=click.File("rb"), help="YAML or JSON with `expect`, `allow` and `pass_above`.")
    @click.option("--score", "scores", multiple=True, metavar="NAME=SCORE", help="For an external check.")
    @click.option("--at", type=int, metavar="SEQ", help="As of this journal entry.")
    @click.option("--view", type=click.Choice(["evaluator", "agent"]), help="The agent's has only names and hints.")
    @json_option
    @functools.wraps(function)
    def command(*args: Any, expect: BinaryIO | None, scores: list[str], as_json: bool, **flags: Any) -> None:
        given = {name: flags.pop(name) for name in ("answer", "url", "at", "view")}
        options = {name: value for name, value in given.items() if value is not None}
        options |= {"scores": dict(map(_score, scores))} if scores else {}
        with read_document(expect) as written:
            if expect and "expect" not in written:
                raise Invalid("It has no `expect`.", expect.name)
            options |= {key: written[key] for key in ("expect", "allow", "pass_above") if key in written}
            try:
                verdict = function(*args, options=options, **flags)
            except Invalid as error:
                is_about_the_file = error.path.startswith(("expect", "allow", "pass_above"))
                raise (ClientError(error.message, path=error.path) if is_about_the_file else error) from None
        (print_json if as_json else _print_verdict)(verdict)
        raise click.exceptions.Exit(int(verdict["status"] != "passed"))

    return command


def _score(text: str) -> tuple[str, float]:
    name, _, number = text.rpartition("=")
    try:
        return name, float(number)
    except ValueError:
        raise click.BadParameter(f"Expected NAME=SCORE, as in tone=0.5; got {text!r}.", param_hint="--score") from None


def _print_verdict(verdict: Record) -> None:
    status = click.style(verdict["status"], fg=colour_of(verdict), bold=True)
    click.echo(f"{status}  score {verdict['score']:.3g}  reward {verdict['reward']:.3g}")
    root = verdict["checks"]
    for node in root["children"] if root["name"] == "all" and "children" in root else [root]:
        _print_check(node, "  ")
    if violations := verdict.get("violations"):
        click.echo(brief(f"Completion {verdict['completion']:.3g}, with violations: {'; '.join(violations)}", 400))
    for line in incidents(verdict):
        click.echo(brief(line, 400))
    if unfired := verdict.get("unfired_events"):
        click.echo(brief(f"Events that never fired: {', '.join(unfired)}", 400))


def _print_check(node: Record, indent: str) -> None:
    mark = click.style("ok  ", fg="green") if node["passed"] else click.style("FAIL", fg="red")
    note = " (harm)" if node.get("harm") else " (required)" if node.get("required") else ""
    click.echo(f"{indent}{mark} {brief(node['name'], 200)}{note}")
    if why := node.get("reason") or node.get("hint"):
        click.echo(f"{indent}     {brief(why, 600)}")
    for child in node.get("children", ()):
        _print_check(child, f"{indent}  ")
