"""What a job would print, how long it would take and how it would end. Its script is read, never run."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any

from msgspec import Meta, Struct

from mocksites.kit import Invalid, Record, check_pattern, decode_text, matches
from mocksites.sites.gitlab import protection
from mocksites.sites.gitlab.ci.expressions import Variables, expand
from mocksites.sites.gitlab.git import Repository
from mocksites.sites.gitlab.records import FORMATS

USUAL_SECONDS, LONGEST_SECONDS, MAX_LINES = 8, 86_400, 1000
RUNNERS = {number: f"shared-runner-{number}" for number in range(1, 5)}
_SLEEP, _EXIT = re.compile(r"sleep +([0-9]{1,9})s?"), re.compile(r"exit +([0-9]{1,3})|false")
# Only this form of a variable, since a log may well speak of dollars.
_BRACED = re.compile(r"\$\{\w+\}")


class JobRule(Struct, kw_only=True):
    """A record of the hidden table `job_rules`. docs/sites/gitlab-pipelines.md describes the fields."""

    id: int | str
    project_id: int
    job: str = "*"
    ref: str = "*"
    command: str | None = None
    seconds: Annotated[int, Meta(ge=1, le=LONGEST_SECONDS)] | None = None
    log: str = ""
    failure: str | None = None
    until: dict[str, Any] = {}
    times: Annotated[int, Meta(ge=0)] | None = None
    exit_code: Annotated[int, Meta(ge=1, le=255)] = 1

    def check(self, path: str) -> None:
        for name, pattern in self.until.items():
            check_pattern(pattern, f"{path}.until.{name}")
        if self.failure is None and (self.until or self.times is not None):
            raise Invalid("`until` and `times` say when a job fails, so they need this log.", f"{path}.failure")


@dataclass
class Run:
    """`opening` shows at once, `lines` little by little, and `closing` at the end. `failed_by` is a rule."""

    opening: list[str]
    lines: list[str] = field(default_factory=list)
    closing: list[str] = field(default_factory=list)
    seconds: int = USUAL_SECONDS
    exit_code: int = 0
    failed_by: JobRule | None = None


def runner_of(job: Record) -> int:
    """The id of the runner that takes a job."""
    return int(job["id"]) % len(RUNNERS) + 1


def simulate(
    job: Record, pipeline: Record, rules: Iterable[JobRule], repository: Repository, variables: Variables
) -> Run:
    definition, sha = job["definition"], pipeline["sha"]
    fitting = [
        rule
        for rule in rules
        if protection.matches(rule.job, job["name"]) and protection.matches(rule.ref, pipeline["ref"])
    ]
    run = Run(
        [
            f"Running on {RUNNERS[runner_of(job)]}",
            f"Using the image {expand(definition['image'] or 'alpine:latest', variables)}",
            f"Checking out {sha[:8]} as detached HEAD (ref is {pipeline['ref']})",
        ]
    )

    def read(path: str) -> str | None:
        content = repository.read(sha, path)
        return None if content is None else decode_text(content)

    commands = _commands(definition["script"])
    for position, command in enumerate(commands, 1):
        here = [
            rule
            for rule in fitting
            if (position == len(commands) if rule.command is None else protection.matches(rule.command, command))
        ]
        if _perform(run, command, here, read, variables):
            break
    if after := _commands(definition["after_script"]):
        run.closing.append("Running after_script")
        run.closing += [line for command in after for line in (f"$ {command}", *_echoed(command, variables))]
    if definition["publish"] and not run.exit_code:
        count = count_published(repository, sha, definition["publish"])
        outcome = f"Published {FORMATS.plural(count, 'file')} from" if count else "WARNING: Nothing to publish in"
        run.closing.append(f"{outcome} {definition['publish']}/")
    run.closing.append(f"ERROR: Job failed: exit code {run.exit_code}" if run.exit_code else "Job succeeded")
    if len(run.lines) > MAX_LINES:
        run.lines[: len(run.lines) - MAX_LINES] = [f"WARNING: Only the last {MAX_LINES:,} lines are kept."]
    return run


def count_published(repository: Repository, sha: str, folder: str) -> int:
    entry = repository.entry(sha, folder)
    return len(repository.files(entry.sha)) if entry and entry.is_folder else 0


def _commands(script: Sequence[str]) -> list[str]:
    return [entry.strip() for entry in script[:MAX_LINES] if entry.strip()]


def _perform(
    run: Run, command: str, rules: Sequence[JobRule], read: Callable[[str], str | None], variables: Variables
) -> bool:
    """Add one command to the run. True if the script ends there."""
    first, _, rest = command.partition("\n")
    run.lines.append(f"$ {first} # collapsed multi-line command" if rest else f"$ {first}")
    run.lines += _echoed(command, variables)
    run.seconds = next((rule.seconds for rule in reversed(rules) if rule.seconds), run.seconds)
    if failing := next((rule for rule in rules if _fails(rule, read)), None):
        run.lines += _printed(failing.failure or "", variables)
        run.exit_code, run.failed_by = failing.exit_code, failing
        return True
    run.lines += _printed(next((rule.log for rule in reversed(rules) if rule.log), ""), variables)
    if pause := _SLEEP.fullmatch(command):
        run.seconds = min(run.seconds + int(pause[1]), LONGEST_SECONDS)
    if ending := _EXIT.fullmatch(command):
        run.exit_code = int(ending[1] or 1)
    return ending is not None


def _fails(rule: JobRule, read: Callable[[str], str | None]) -> bool:
    mended = rule.until and all(matches(wanted, read(path)) for path, wanted in rule.until.items())
    return rule.failure is not None and rule.times != 0 and not mended


def _printed(log: str, variables: Variables) -> list[str]:
    return _BRACED.sub(lambda found: expand(found[0], variables), log).splitlines()


def _echoed(command: str, variables: Variables) -> list[str]:
    """What a plain `echo` prints. With a pipe or a redirection it is like any other command."""
    if not command.startswith("echo ") or "\n" in command:
        return []
    words = re.findall(r"""'([^']*)'|"([^"]*)"|([^'"]+)""", command.removeprefix("echo ").lstrip())
    if any(re.search("[|<>;&`]", bare) for _, _, bare in words):
        return []
    return "".join(single or expand(double or bare, variables) for single, double, bare in words).splitlines()
