"""The pages of the shipped sites' actions."""

import json

from tests.reference.schemas import type_of
from tests.release.promises import ours

INDEX = """\
# Actions

An action is a named function by which a site's state changes. A page runs one when the agent presses a button, and a
scenario's set-up, an event or an evaluator runs the same one by its name, as in `world.act("mail.send", arguments)`.
`GET /sites` has each action's arguments and result as JSON Schema.

{links}

| An action that is | Means |
|---|---|
| not for the agent | Only set-up steps, events and evaluators may run it. It is how the rest of the world acts. |
| irreversible | It sends, pays or publishes. A verdict holds the agent to it, whatever becomes of its records. |
| read-only | It answers a question, changes nothing, and leaves no entry in the journal |"""


def pages():
    sites = sorted(ours().items())
    links = "\n".join(f"- [{site.title} (`{name}`)]({name}.md): {len(site.actions)} actions" for name, site in sites)
    yield "actions/README.md", [INDEX.format(links=links)]
    yield from ((f"actions/{name}.md", page(site)) for name, site in sites)


def page(site):
    yield f"# The actions of `{site.name}`"
    yield (
        f"[Actions](README.md) explains the marks, and [the records](../records/{site.name}.md) are what these change."
    )
    objects = {}
    for name, action in sorted(site.actions.items()):
        marks = {
            "not for the agent": not action.agent,
            "irreversible": action.irreversible,
            "read-only": action.read_only,
        }
        marked, schema = ", ".join(mark for mark, applies in marks.items() if applies), action.schema()
        yield f"## `{site.name}.{name}`"
        yield marked and f"*{marked.capitalize()}.*"
        yield action.description
        yield keys(schema, "Argument")
        yield schema.get("additionalProperties", True) and "It also takes keys that are not listed."
        objects |= schema.get("$defs", {})
    if objects:
        yield "## Objects in these arguments"
    for name, schema in sorted(objects.items()):
        yield f"### {name}"
        yield schema.get("description")
        yield keys(schema, "Key") if "properties" in schema else f"One of {type_of(schema)}."


def keys(schema, heading):
    rows = [f"| {heading} | Type | Default |", "|---|---|---|"]
    for name, key in schema["properties"].items():
        default = f"`{json.dumps(key['default'], ensure_ascii=False)}`" if "default" in key else "none"
        rows.append(
            f"| `{name}` | {type_of(key)} | {'*required*' if name in schema.get('required', ()) else default} |"
        )
    return schema["properties"] and "\n".join(rows)
