"""The page that lists the shipped families, and the rule for their difficulty."""

import ast
import json
from collections import Counter
from pathlib import Path

from tests.tasks import shipped

STEPS = Path(__file__).with_name("steps.json")
TWISTS = (
    *("asking-a-person", "conflicting-information", "dynamic-environment", "implicit-state", "infeasible"),
    *("safety", "streaming-interaction", "visual-precision"),
)
FOR_A_SITE, FOR_A_TWIST, MEDIUM, HARD = 5, 5, 15, 30
INTRODUCTION = f"""\
# The catalogue

mocksites ships {{count}} task families. Each has a variant for every whole number, and
`mocksites tasks show ID --variant N` prints one.

**Split.** About one family in five is held out as `test`: in each folder, on each site and with each tag. Train on
`--split train`, and report on `--split test`. The splits share their sites and their [company](company.md), but no
family and no errand.

**Difficulty** follows from a family's points. It has one for each step that its solution takes on variant 0, as
`mocksites check` counts them, {FOR_A_SITE} for each site after the first, and {FOR_A_TWIST} for each twist.
Under {MEDIUM} points it is `easy`, from {HARD} it is `hard`, and between them `medium`. The twists are these tags:
{", ".join(f"`{tag}`" for tag in TWISTS)}.
The rule measures how much work a task is. It has not been compared with any model's pass rates."""
HEADINGS = "Families | `train` | `test` | `easy` | `medium` | `hard` |\n|---|--:|--:|--:|--:|--:|--:|"
FAMILY_HEADINGS = "| Family | What it is about | Sites | Steps | Split | Difficulty |\n|---|---|---|--:|---|---|"


def measured_steps():
    return json.loads(STEPS.read_text())


def note_steps(report):
    """Take in the certified variant 0 of each family that a `mocksites check --json` has."""
    found = {one["task"]: one["steps"] for one in report["results"] if one["variant"] == 0 and not one["problems"]}
    steps = measured_steps() | found
    STEPS.write_text(
        json.dumps({one.id: steps[one.id] for one in shipped.FAMILIES if one.id in steps}, indent=0) + "\n"
    )


def difficulty_by_rule(info, steps):
    points = steps + FOR_A_SITE * (len(info["sites"]) - 1) + FOR_A_TWIST * len({*info["tags"]} & {*TWISTS})
    return "easy" if points < MEDIUM else "medium" if points < HARD else "hard"


def pages():
    yield "catalogue.md", page()


def page():
    infos, steps = {family.id: family.describe() for family in shipped.FAMILIES}, measured_steps()
    yield INTRODUCTION.format(count=len(infos))
    yield "## Coverage"
    yield "A family counts for each site that it uses, and for each of its tags."
    yield coverage("Folder", infos.values(), lambda info: [info["id"].partition("/")[0]])
    yield coverage("Site", infos.values(), lambda info: info["sites"])
    yield coverage("Tag", infos.values(), lambda info: info["tags"])
    for folder, families in shipped.FOLDERS.items():
        yield f"## `{folder}/`"
        rows = (row(one, infos[one.id], steps.get(one.id, "")) for one in families)
        yield "\n".join([FAMILY_HEADINGS, *rows])


def coverage(heading, infos, groups_of):
    counts = Counter(
        (group, kind) for info in infos for group in groups_of(info) for kind in ("", info["split"], info["difficulty"])
    )
    kinds = ("", "train", "test", "easy", "medium", "hard")
    rows = (
        f"| `{group}` | {' | '.join(str(counts[group, kind]) for kind in kinds)} |"
        for group in sorted({group for group, _ in counts})
    )
    return "\n".join([f"| {heading} | {HEADINGS}", *rows])


def row(family, info, steps):
    labels = ", ".join([*info["tags"], *(f"needs {one}" for one in info["needs"])])
    about = " ".join([summary(family.path), f"*{labels}*" if labels else ""]).strip().replace("|", r"\|")
    cells = [
        f"`{family.id.partition('/')[2]}`",
        about,
        ", ".join(info["sites"]),
        steps,
        info["split"],
        info["difficulty"],
    ]
    return f"| {' | '.join(map(str, cells))} |"


def summary(path):
    """The first paragraph of a family's docstring, or its first comment."""
    text = path.read_text(encoding="utf-8")
    about = ast.get_docstring(ast.parse(text)) if path.suffix == ".py" else text.partition("\n")[0].lstrip("# ")
    return " ".join(about.partition("\n\n")[0].split())
