"""The page of the `mocksites` command."""

import click

from mocksites.cli import main


def pages():
    introduction = "Every command of `mocksites`, as its `--help` describes it."
    yield "commands.md", ["# Commands", introduction, *described(main, "mocksites", None)]


def described(command, name, parent):
    context = click.Context(command, parent, name, terminal_width=110, max_content_width=110)
    yield f"{'###' if parent and parent.parent else '##'} `{context.command_path}`"
    yield f"```text\n{command.get_help(context)}\n```"
    for inner in command.list_commands(context) if isinstance(command, click.Group) else ():
        if not (subcommand := command.get_command(context, inner)).hidden:
            yield from described(subcommand, inner, context)
