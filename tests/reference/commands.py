"""The page of the `mocksites` command."""

import click

from mocksites.cli import main
from tests.release.promises import subcommands


def pages():
    introduction = "Every command of `mocksites`, as its `--help` describes it."
    yield "commands.md", ["# Commands", introduction, *described(main, "mocksites", None)]


def described(command, name, parent):
    context = click.Context(command, parent, name, terminal_width=110, max_content_width=110)
    yield f"{'###' if parent and parent.parent else '##'} `{context.command_path}`"
    yield f"```text\n{command.get_help(context)}\n```"
    for inner, subcommand in subcommands(command).items():
        if not subcommand.hidden:
            # Click would put the arguments of a command that is no group into its subcommands' names.
            place = (inner, context) if isinstance(command, click.Group) else (f"{name} {inner}", parent)
            yield from described(subcommand, *place)
