"""`mocksites doctor`."""

from __future__ import annotations

import sys

import click

from mocksites.cli._connection import with_client
from mocksites.cli._diagnosis import diagnose
from mocksites.cli._output import json_option, print_json
from mocksites.client import Client


@click.command("doctor")
@with_client
@click.option("--no-browser", is_flag=True, help="Leave out the check in Chromium.")
@json_option
def command(client: Client, no_browser: bool, as_json: bool) -> None:
    """Check a deployment from this machine: server, database, token, DNS, TLS and browser."""
    findings = list(diagnose(client, with_browser=not no_browser))
    if as_json:
        print_json({"checks": [finding._asdict() for finding in findings]})
    for finding in () if as_json else findings:
        mark = click.style("FAIL", fg="red") if finding.remedy else click.style("ok  ", fg="green")
        click.echo(f"{mark}  {finding.check:<9} {finding.found}")
        if finding.remedy:
            click.echo(f"{'':<16}{finding.remedy}")
    sys.exit(any(finding.remedy for finding in findings))
