"""Version numbers: a project's milestones and releases, and the dependencies that it keeps up with."""

from __future__ import annotations

import json
from datetime import datetime
from random import Random

from mocksites.seeds.gitlab.codebase import Codebase
from mocksites.seeds.gitlab.content import Pins
from mocksites.seeds.gitlab.forge import Row
from mocksites.sites.gitlab import state
from mocksites.sites.gitlab.state.repositories import ref_id


class Dependencies:
    def __init__(self, pins: Pins, package: str, random: Random) -> None:
        self.pins, self._package, self._random = pins, package, random
        self._versions = {name: (random.randint(1, 4), random.randint(0, 9), 0) for name in sorted(pins.names)}

    def bump(self) -> tuple[str, str]:
        """Raise one dependency, and return its name and new version."""
        name = self._random.choice(self.pins.names)
        major, minor, patch = self._versions[name]
        steps = [(major, minor, patch + 1), (major, minor + 1, 0), (major + 1, 0, 0)]
        (self._versions[name],) = self._random.choices(steps, weights=[10, 6, 1])
        return name, self._version(name)

    def files(self) -> dict[str, str]:
        if self.pins.line:
            lines = [self.pins.line.format(name=name, version=self._version(name)) for name in self._versions]
            return {self.pins.file: "\n".join(filter(None, [self.pins.head, *lines])) + "\n"}
        versions = {name: f"^{self._version(name)}" for name in self._versions}
        package = {"name": self._package, "type": "module", "devDependencies": versions}
        return {self.pins.file: json.dumps(package, indent=2) + "\n"}

    def _version(self, name: str) -> str:
        return ".".join(map(str, self._versions[name]))


def plan_milestone(code: Codebase, due: datetime) -> Row:
    """Open the milestone of the next version."""
    number = code.tracker.next_iid("Milestone")
    return code.forge.add(
        state.MILESTONES,
        state.MILESTONE_DEFAULTS,
        iid=number,
        project_id=code.project["id"],
        title=f"v{number // 4}.{number % 4}.0",
        start_date=code.forge.calendar.now.date().isoformat(),
        due_date=due.date().isoformat(),
        updated_at=code.forge.calendar.stamp(),
    )


def release(code: Codebase, milestone: Row) -> None:
    """Write the changelog, tag it and close the milestone."""
    forge, tag, project_id = code.forge, milestone["title"], code.project["id"]
    author = code.tracker.pick(code.tracker.maintainers)
    changes = [title for title in code.unreleased if not title.startswith("Bump ")]
    notes = "\n".join(f"- {title}" for title in changes) or "- Update dependencies"
    earlier = code.read("CHANGELOG.md").removeprefix("# Changelog\n")
    changelog = f"# Changelog\n\n## {tag} ({forge.calendar.now.date()})\n\n{notes}\n{earlier}"
    sha = code.push(author, f"Release {tag}", {"CHANGELOG.md": changelog})
    code.unreleased.clear()
    message = f"{code.project['name']} {tag}"
    target = code.repository.write_tag(tag, sha, message=f"{message}\n", tagger=code.signature(author))
    ref = {"id": ref_id(project_id, tag), "project_id": project_id, "name": tag}
    forge.rows(state.TAGS).append({**ref, "sha": sha, "target": target, "message": message})
    forge.add(
        state.RELEASES,
        state.RELEASE_DEFAULTS,
        project_id=project_id,
        tag_name=tag,
        name=message,
        description=f"## Changes\n\n{notes}",
        author_id=author["id"],
        milestone_ids=[milestone["id"]],
        released_at=forge.calendar.stamp(),
    )
    milestone |= {"state": "closed", "updated_at": forge.calendar.stamp()}
    # What is still open missed this release.
    for issuable in (*forge.rows(state.ISSUES), *forge.rows(state.MERGE_REQUESTS)):
        if issuable["milestone_id"] == milestone["id"] and issuable["state"] == "opened":
            issuable["milestone_id"] = None
