"""A project's repository: its commits, and the merge requests that carry some of them."""

from __future__ import annotations

from mocksites.seeds.gitlab.calendar import Story
from mocksites.seeds.gitlab.content import Edits, Proposal, Talk, parse_talks
from mocksites.seeds.gitlab.forge import Row
from mocksites.seeds.gitlab.tracker import Tracker
from mocksites.sites.gitlab import state
from mocksites.sites.gitlab.git import Repository, Signature
from mocksites.sites.gitlab.namespaces import slug


class Codebase:
    def __init__(self, tracker: Tracker) -> None:
        self.tracker, self.forge, self.project = tracker, tracker.forge, tracker.project
        self.repository = Repository()
        self.head: str | None = None
        # The titles of the default branch's commits since the last release.
        self.unreleased: list[str] = []
        # The branches other than the default one, as (project id, name, SHA).
        self.branches: list[tuple[int, str, str]] = []

    def read(self, path: str) -> str:
        return (self.repository.read(self.head, path) or b"").decode()

    def edited(self, edits: Edits) -> dict[str, str]:
        """The new content of the files that `edits` touch."""
        contents = {}
        for path, edit in edits.items():
            old = self.read(path)
            if not isinstance(edit, str) and edit[0] not in old:
                raise ValueError(f"{self.project['path_with_namespace']}: {path} does not contain {edit[0]!r}")
            contents[path] = old + edit if isinstance(edit, str) else old.replace(*edit, 1)
        return contents

    def signature(self, user: Row) -> Signature:
        return Signature(user["name"], user["email"], self.forge.calendar.now)

    def push(self, author: Row, title: str, files: dict[str, str]) -> str:
        """Commit straight to the default branch."""
        before, self.head = self.head, self._commit(author, title, files)
        self.unreleased.append(title)
        branch = {"action": "pushed", "ref": self.project["default_branch"], "ref_type": "branch"}
        commits = {"commit_count": 1, "commit_from": before, "commit_to": self.head, "commit_title": title}
        self.tracker.event(author, "pushed to", push_data=branch | commits)
        return self.head

    def merged_story(self, author: Row, talk: Talk, files: dict[str, str], closes: Row | None = None) -> Story:
        """Take a change through review. Nothing else may move the default branch meanwhile."""
        tracker, calendar = self.tracker, self.forge.calendar
        reviewer = tracker.pick(tracker.maintainers, besides=author)
        base, branch = self.head, slug(talk.title).replace(".", "-")[:40].strip("-")
        request = self._open(author, talk, branch, files, reviewer, self.project)
        if reviewer is not author:
            yield calendar.within(20)
            tracker.comment(request, reviewer, talk.replies[0][1] if talk.replies else tracker.remark("approval"))
            self._approve(request, reviewer)
        yield calendar.within(3)
        assert base is not None and self.head == base
        reference = f"{self.project['path_with_namespace']}!{request['iid']}"
        heading = f"Merge branch '{branch}' into '{request['target_branch']}'"
        self.head = self.repository.write_commit(
            self.repository.root(request["sha"]),
            [base, request["sha"]],
            message=f"{heading}\n\n{talk.title}\n\nSee merge request {reference}\n",
            author=self.signature(reviewer),
        )
        self.unreleased.append(talk.title)
        request["merge_commit_sha"] = self.head
        tracker.finish(request, reviewer, "merged")
        if closes:
            tracker.finish(closes, reviewer, "closed", f"with merge request !{request['iid']}")

    def proposal_story(self, proposal: Proposal, forks: dict[str, Row]) -> Story:
        """Open a merge request, from its author's fork if they have one, and leave it unmerged."""
        forge, tracker = self.forge, self.tracker
        (talk,) = parse_talks(proposal.talk)
        author = forge.users[proposal.author] if proposal.author else tracker.developer(besides=forge.me)
        others = [user for user in tracker.maintainers if user is not forge.me] or tracker.maintainers
        reviewer = forge.me if proposal.review == "mine" else tracker.pick(others, besides=author)
        source = self.project if author in tracker.developers else forks[author["username"]]
        files = self.edited(proposal.edit)
        path = next(iter(files))
        old, new = self.read(path).splitlines(), files[path].splitlines()
        line = next((n for n, (was, now) in enumerate(zip(old, new, strict=False), 1) if was != now), len(new))
        request = self._open(author, talk, proposal.branch, files, reviewer, source)
        self.branches.append((source["id"], proposal.branch, request["sha"]))
        if proposal.assignee:
            tracker.assign(request, forge.users[proposal.assignee], by=author)
        position = {**request["diff_refs"], "old_path": path, "new_path": path, "old_line": None, "new_line": line}
        # The signed-in user's own reviews are still to be done.
        commenter = tracker.developer(besides=author) if reviewer is forge.me else reviewer
        if commenter is forge.me:
            commenter = tracker.pick([user for user in tracker.developers if user is not forge.me], besides=author)
        yield from tracker.converse(request, talk, author, commenter, position)
        if talk.closed:
            yield forge.calendar.within(5)
            tracker.finish(request, commenter, "closed")

    def _commit(self, author: Row, title: str, files: dict[str, str]) -> str:
        return self.repository.commit_files(self.head, files, message=f"{title}\n", author=self.signature(author))

    def _open(self, author: Row, talk: Talk, branch: str, files: dict[str, str], reviewer: Row, source: Row) -> Row:
        sha = self._commit(author, talk.title.removeprefix("Draft: "), files)
        request = self.tracker.open(
            "MergeRequest",
            state.MERGE_REQUEST_DEFAULTS,
            talk,
            author,
            source_project_id=source["id"],
            source_branch=branch,
            target_branch=self.project["default_branch"],
            sha=sha,
            diff_refs={"base_sha": self.head, "start_sha": self.head, "head_sha": sha},
            force_remove_source_branch=True,
            assignee_ids=[author["id"]] if source is self.project else [],
        )
        if reviewer is not author:
            request["reviewer_ids"] = [reviewer["id"]]
            self.tracker.system_note(request, author, f"requested review from @{reviewer['username']}")
            self.tracker.todo(request, reviewer, author, "review_requested")
        return request

    def _approve(self, request: Row, reviewer: Row) -> None:
        place = {"project_id": self.project["id"], "merge_request_id": request["id"]}
        self.forge.add(state.REVIEWS, **place, user_id=reviewer["id"], state="approved")
        self.tracker.system_note(request, reviewer, "approved this merge request")
