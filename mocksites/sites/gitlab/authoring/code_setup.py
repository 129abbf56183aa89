"""What the `company` seed's repositories hold, and commits, merge requests and rules for jobs to set up."""

from collections.abc import Mapping, Sequence
from typing import Any

from mocksites.kit import Invalid, Record, digest
from mocksites.sites.gitlab.authoring.handles import Key, Project, User
from mocksites.sites.gitlab.authoring.merge_request import MergeRequest, Place, located
from mocksites.sites.gitlab.authoring.tracker_stage import TrackerStage
from mocksites.sites.gitlab.git import Repository, history
from mocksites.sites.gitlab.git.repository import load_pack
from mocksites.sites.gitlab.repositories import commit_record
from mocksites.tasks import Step, seeded

#: Files' texts by path. None deletes one.
Files = Mapping[str, str | None]


class CodeSetUp(TrackerStage):
    """A `place` is a project or a merge request. Unless given a `branch`, it stands for its own."""

    @property
    def password(self) -> str:
        """The user's, which git asks for."""
        me, passwords = self.account(self.story.user), seeded(self.site, self.story.variant, "company").hidden
        return str(next(one["password"] for one in passwords["passwords"] if one["id"] == me.id))

    def requests(self, project: Project, **fields: Any) -> list[MergeRequest]:
        """The seed's merge requests in a project that have exactly these fields, oldest first."""
        return [
            MergeRequest(
                one["id"],
                one["iid"],
                project,
                one["title"],
                self.account(one["author_id"]),
                one,
                branch=one["source_branch"],
            )
            for one in self.rows("merge_requests", project_id=project.id, **fields)
        ]

    def commits(self, project: Project) -> list[Record]:
        """The seed's commits on the default branch, newest first, with the API's fields such as `author_name`."""
        log = history.log(self._repository(project), self._heads(project)[project.branch])
        return [commit_record({"id": project.id}, commit) for commit in log]

    def text(self, place: Place, path: str, branch: str = "") -> str:
        """A file as the seed and the story's `commit` steps so far leave it."""
        if (text := self._text(*located(place, branch), path)) is None:
            raise LookupError(f"There is no {path} on {branch or place.branch} in {located(place)[0].path}.")
        return text

    def commit(
        self, place: Place, by: User, message: str, files: Files, branch: str = "", *, author: User | None = None
    ) -> Step:
        """Add, rewrite or delete files. A new `branch` starts from the default one. The result's `id` is the SHA."""
        args = self._commit(*located(place, branch), message, files)
        if author:
            args |= {"author_name": author.name, "author_email": self.account(author).record["email"]}
        return self.do("create_commit", by=by.username, **args)

    def replace(self, place: Place, by: User, message: str, path: str, old: str, new: str) -> Step:
        """Commit a change to one passage of a file, keeping whatever else the agent has done to it by then."""
        project, branch = located(place)
        args = {"branch": branch, "file_path": path, "old": old, "new": new, "commit_message": message}
        return self.do("replace_in_file", by=by.username, project_id=project.path, **args)

    def new_request(
        self, project: Project, by: User, title: str, branch: str, files: Files | None = None, **fields: Any
    ) -> MergeRequest:
        """Propose `branch`, after committing `files` to it. `fields` are such as `description` and `reviewers`.

        At a moment, its number is that which it gets if the moments come as told and the agent opens none first.
        """
        if files:
            self.commit(project, by, title, files, branch)
        set_up = self.story.scenario["setup"]
        steps, earlier = len(set_up), self.told("create_merge_request")
        args = self._request(project, title, branch, fields)
        made = self.do("create_merge_request", by=by.username, **args)
        key: Key = 1 + max(one["id"] for one in self.rows("merge_requests")) + len(earlier)
        if len(set_up) > steps:
            key = made.ref("id")
            if len(earlier) >= sum(step["action"] == f"{self.site}.create_merge_request" for step in set_up):
                raise Invalid("Open the set-up's merge requests before those of any moment, whose numbers follow.")
        before = len(self.requests(project)) + sum(one["project_id"] in (project.path, project.id) for one in earlier)
        return MergeRequest(key, before + 1, project, title, self.account(by), args, branch=branch)

    def comment_on_line(self, request: MergeRequest, by: User, path: str, line: int, text: str) -> Step:
        """Start a thread on a line of the changed file, counted from 1."""
        return self.do("comment_on_line", by=by.username, **_named(request), path=path, new_line=line, body=text)

    def review(self, request: MergeRequest, by: User, verdict: str, text: str = "") -> Step:
        """`verdict` is `approved`, `requested_changes` or `reviewed`."""
        return self.do("review_merge_request", by=by.username, **_named(request), state=verdict, body=text)

    def merge(self, request: MergeRequest, by: User) -> Step:
        return self.do("merge_merge_request", by=by.username, **_named(request))

    def job_rule(self, project: Project, job: str, **fields: Any) -> Step:
        """Decide what the jobs of this name print, and when they fail. `fields` are those of `add_job_rule`."""
        return self.do("add_job_rule", project_id=project.path, job=job, **fields)

    def committing(self, place: Place, files: Files, branch: str = "") -> Record:
        """A near miss's act on the files that the story has set up. So are the other steps that end in `ing`."""
        return self.act("create_commit", **self._commit(*located(place, branch), "Make a change", files))

    def rewriting(self, place: Place, path: str, text: str, branch: str = "", **args: Any) -> Record:
        """Commit to a file that is there by then, whoever made it or its branch."""
        project, branch = located(place, branch)
        change = {"file_path": path, "content": text, "commit_message": f"Update {path}"}
        return self.act("update_file", project_id=project.path, branch=branch, **change, **args)

    def proposing(self, project: Project, title: str, branch: str, **fields: Any) -> Record:
        return self.act("create_merge_request", **self._request(project, title, branch, fields))

    def amending(self, place: Place, branch: str = "", **to: Any) -> Record:
        """Change the merge request that is open from a branch, which may be the agent's own."""
        project, branch = located(place, branch)
        which = f"@.project_id == {self._key(project)} && @.source_branch == {branch!r} && @.state == 'opened'"
        iid = {"ref": f"state.{self.site}.merge_requests[?{which}].iid"}
        return self.act("update_merge_request", project_id=project.path, merge_request_iid=iid, **self._fields(to))

    def commenting_on_line(self, request: MergeRequest, path: str, line: int, text: str) -> Record:
        return self.act("comment_on_line", **_named(request), path=path, new_line=line, body=text)

    def reviewing(self, request: MergeRequest, verdict: str) -> Record:
        return self.act("review_merge_request", **_named(request), state=verdict)

    def merging(self, request: MergeRequest) -> Record:
        return self.act("merge_merge_request", **_named(request))

    def _key(self, project: Project) -> str:
        """A project's id, for a JSONPath filter."""
        if isinstance(project.id, int):
            return str(project.id)
        return f"value($.projects[?@.path_with_namespace == {project.path!r}].id)"

    def _fields(self, given: Record) -> dict[str, Any]:
        fields = super()._fields(given)
        if "reviewers" in fields:
            people: Sequence[User] = fields.pop("reviewers")
            fields["reviewer_ids"] = [self.account(person).id for person in people]
        return fields

    def _request(self, project: Project, title: str, branch: str, fields: Record) -> dict[str, Any]:
        ends = {"project_id": project.path, "source_branch": branch, "target_branch": project.branch}
        return {**ends, "title": title, **self._fields(fields)}

    def _commit(self, project: Project, branch: str, message: str, files: Files) -> dict[str, Any]:
        is_new = branch not in (project.branch, *self._heads(project), *self._committed(project))
        actions = []
        for path, text in files.items():
            is_there = self._text(project, project.branch if is_new else branch, path) is not None
            action = "delete" if text is None else "update" if is_there else "create"
            actions.append({"action": action, "file_path": path, "content": text})
        start = {"start_branch": project.branch} if is_new else {}
        return {"project_id": project.path, "branch": branch, **start, "commit_message": message, "actions": actions}

    def _committed(self, project: Project) -> dict[str, dict[str, str | None]]:
        """By branch, the files that the story's commits so far have changed."""
        branches: dict[str, dict[str, str | None]] = {}
        for commit in self.told("create_commit"):
            if commit["project_id"] in (project.path, project.id):
                files = branches.setdefault(commit["branch"], dict(branches.get(commit.get("start_branch", ""), {})))
                files |= {change["file_path"]: change.get("content") for change in commit["actions"]}
        return branches

    def _text(self, project: Project, branch: str, path: str) -> str | None:
        if path in (changed := self._committed(project).get(branch, {})):
            return changed[path]
        heads = self._heads(project)
        if not (head := heads.get(branch) or heads.get(project.branch)):
            return None
        content = self._repository(project).read(head, path)
        return None if content is None else content.decode()

    def _heads(self, project: Project) -> dict[str, str]:
        return {one["name"]: one["sha"] for one in self.rows("branches", project_id=project.id)}

    def _repository(self, project: Project) -> Repository:
        blobs = seeded(self.site, self.story.variant, "company").blobs

        def read_blob(wanted: str) -> bytes:
            return next(blob for blob in blobs if digest(blob) == wanted)

        stored = self.rows("repositories", project_id=project.id)
        return Repository(load_pack(pack, read_blob) for one in stored for pack in one["packs"])


def _named(request: MergeRequest) -> Record:
    return {"project_id": request.project.path, "merge_request_iid": request.iid}
