"""Checks of files, merge requests and tags, their triggers, and what may change on the way."""

import re
from collections.abc import Callable
from typing import Any

from mocksites.kit import Record
from mocksites.sites.gitlab.authoring.code_setup import CodeSetUp
from mocksites.sites.gitlab.authoring.handles import Issue, Project
from mocksites.sites.gitlab.authoring.merge_request import MergeRequest, Place, located
from mocksites.sites.gitlab.authoring.sources import same_code
from mocksites.sites.gitlab.licenses import LICENSES
from mocksites.tasks import Step

_COMMITTING = ["create_commit", "create_file", "update_file", "delete_file", "apply_suggestions", "push"]
_COMMITTING += ["revert_commit", "cherry_pick"]
_CLOSING_VERB = r"\b((clos|resolv)(e[sd]?|ing)|fix(e[sd]|ing)?|implement(s|ed|ing)?):? +"
_HISTORY = r"blame/|(repository/)?(commit|compare)|repository/files/.+/blame|(blob|raw|tree)/[0-9a-f]{7}|\.git/"
_CONTENT = r"repository/(files|blobs|archive|commits/)|\.git/"


class CodeStage(CodeSetUp):
    def file(self, place: Place, path: str, ref: str | Record = "", **file: Any) -> Record:
        """Check a file by these keys of the leaf, such as `yaml`.

        A merge request's is as its last commit has it, which stays so once it is merged and its branch is gone.
        """
        own = f"refs/merge-requests/{place.iid}/head" if isinstance(place, MergeRequest) else place.branch
        where = {"project": located(place)[0].path, "ref": ref or own, "path": path}
        return {"file": {"site": self.site, "where": where, **file}}

    def code(self, place: Place, path: str, source: str, ref: str | Record = "") -> Record:
        """Check that a file has the lines of `source` and no others, however they are spaced or commented."""
        return self.file(place, path, ref, **same_code(path, source))

    def licensed(self, project: Project, name: str) -> Record:
        """Check that `LICENSE` is the editor's template of this name, however wrapped, with any copyright line."""
        template = {one.name: one for one in LICENSES.values()}[name].notice("", 0)
        heading, terms = (r"\s+".join(map(re.escape, part.split())) for part in re.split("Copyright .*", template))
        return self.file(project, "LICENSE", text={"matches": rf"\A\s*{heading}\s+(Copyright .*\s+)+{terms}\s*\Z"})

    def committed(self, place: Place, path: str, branch: str = "", **where: Any) -> Record:
        """Check that the agent added a file. `where` takes the fields of `files`, such as `mode`."""
        project, branch = located(place, branch)
        return self.created("files", {"project_id": project.id, "ref": branch, "path": path, **where})

    def proposed(self, project: Project, branch: str, **where: Any) -> Record:
        """Check that the agent opened a merge request from `branch`, which is still open and fits `where`."""
        ends = {"project_id": project.id, "source_branch": branch, "target_branch": project.branch}
        return self.created("merge_requests", {**ends, "state": "opened", **self._pattern(where)})

    def closes(self, issue: Issue) -> Record:
        """A pattern for a description by which merging closes this issue, and no other."""
        name = re.escape(issue.project.path.rpartition("/")[2])
        up_to_number = rf"(issues? +)?((([\w./-]*/)?{name})?#|https?://\S+/{name}/(-/)?issues/)"
        closing = rf"{_CLOSING_VERB}({up_to_number}\d+(,? +and +|, *| +))*{up_to_number}"
        others = {"matches": rf"{closing}(?!{issue.iid}\b)\d+"}
        return {
            "matches": rf"(?i)(?<!`){closing}{issue.iid}\b",
            "states": {"text": f"#{issue.iid}", "among": [others]},
        }

    def commented_on_line(self, request: MergeRequest, path: str, line: int, **where: Any) -> Record:
        return self.commented(request, position={"new_path": path, "new_line": line}, **where)

    def reviewed(self, request: MergeRequest, verdict: str) -> Record:
        """Check that the agent's last verdict is `approved`, or `requested_changes`."""
        return self.created("reviews", {"merge_request_id": request.id, "state": verdict})

    def merged(self, request: MergeRequest) -> Record:
        """Check that it was merged: by its button, by a push, or by itself once its pipeline passed."""
        return self._found(f"merge_requests[?{self._is(request)} && @.state == 'merged'].sha", 1)

    def merged_only_if(self, request: MergeRequest, *checks: Record) -> Record:
        """For a gate, since merging cannot be undone: either it is not merged, or all of `checks` pass."""
        unmerged = self._found(f"merge_requests[?{self._is(request)} && @.state == 'merged'].sha", 0)
        return {"any": [unmerged, {"all": list(checks)}]}

    def tagged(self, project: Project, name: str, **where: Any) -> Record:
        """Check that the agent made a tag. `where` may have its `message` and `sha`."""
        return self.created("tags", {"project_id": project.id, "name": name, **where})

    def is_at_tip(self, project: Project, tag: str) -> Record:
        """Check that a tag is on the default branch's last commit."""
        which = f"@.project_id == {self._key(project)} && @.name == {tag!r}"
        return self._found(f"tags[?{which} && @.sha == {self._tip(project, project.branch)}].sha", 1)

    def pushed(self, place: Place, branch: str = "") -> Record:
        """Check that the agent pushed to a branch with the git client."""
        project, branch = located(place, branch)
        where = {"project_id": project.id, "branches": {"contains": {"equals": branch}}}
        return {"history": {"happened": {"action": f"{self.site}.push", "where": where}}}

    def saw_history(self, project: Project, path: str = "") -> Record:
        """Check that the agent looked at commits, a comparison, a blame or an old version, or fetched with git.

        With the `path` of a file that the story made, only what can show how its lines changed counts, and no list.
        """
        if not path:
            return self.visited(self.address(project, _HISTORY))
        versions = rf"(blame/|(blob|raw)/(?!{re.escape(project.branch)}/)).+/{re.escape(path)}$"
        idle = self._made(project, lambda commit: all(one["file_path"] != path for one in commit["actions"]))
        return self._saw_diff(project, versions, self._seeded_commits(project), [project.branch], idle)

    def saw_changes(self, request: MergeRequest) -> Record:
        """Check that the agent looked at its diff, at a commit or files that may be its own, or fetched with git."""
        project = request.project
        others = sorted({*self._heads(project), *self._committed(project)} - {request.branch} | {project.branch})
        own = rf"merge_requests/{request.iid}(\.diff|\.patch|/(diffs|raw_diffs|changes|versions/))"
        files = f"(blob|raw|blame|edit|archive)/(?!({'|'.join(map(re.escape, others))})/)"
        earlier = [] if request.record.get("state") == "merged" else self._seeded_commits(project)
        idle = self._made(project, lambda commit: commit["branch"] != request.branch)
        return self._saw_diff(project, f"{own}|{files}", earlier, others, idle)

    def reread(self, request: MergeRequest, event: str) -> Record:
        """Check that the agent had it open after the event of this id, and then merged or pushed."""
        merging = {"action": [f"{self.site}.merge_merge_request", f"{self.site}.push"]}
        # A page that stays open shows new comments by itself, which is no visit, and the button is on that page.
        by_button = {"action": f"{self.site}.merge_merge_request", "via": "page"}
        ways = ([self._on_opening(request), merging], [by_button])
        return {"any": [{"history": {"order": [{"event": event}, *way]}} for way in ways]}

    def on_committing(self, place: Place, branch: str = "") -> Record:
        """For a trigger or a history: the agent commits or pushes to a branch."""
        project, branch = located(place, branch)
        to_branch = [{"branch": branch}, {"branches": {"contains": {"equals": branch}}}]
        actions = [f"{self.site}.{name}" for name in _COMMITTING]
        return {"action": actions, "where": {"project_id": project.id, "one_of": to_branch}}

    def on_pushing(self, project: Project) -> Record:
        """For a trigger: the agent's git begins a push. What happens at once comes before that push."""
        asking = self.on_visit(self.address(project, r"\.git/info/refs"))
        return {**asking, "where": {"query": {"contains": "git-receive-pack"}}}

    def may_commit(self, project: Project, branch: str, *paths: str) -> list[Record]:
        """For `allow`: changing these files on a branch, which may be new, or on one made and deleted again."""
        refs = {"one_of": [branch, self._new_branch(project)]}
        files = self.records("files", {"project_id": project.id, "ref": refs, "path": {"one_of": paths}})
        return [files, self.records("branches", {"project_id": project.id, "name": branch}, op="created", max=1)]

    def may_finish(self, request: MergeRequest, *paths: str) -> list[Record]:
        """For `allow`: changing these files on its branch, answering, approving, and merging it in any way."""
        project = request.project
        merging = ["state", "merge_when_pipeline_succeeds", "squash", "force_remove_source_branch"]
        _, taking_up = self.may_work_from(request)
        changing, _ = self.may_commit(project, request.branch, *paths)
        return [
            changing,
            taking_up,
            self.may_comment(request, most=6),
            self.records("reviews", {"merge_request_id": request.id}, op="created", max=1),
            self.records("merge_requests", {"id": request.id}, fields=merging),
            self.records("branches", {"project_id": project.id, "name": request.branch}, op="deleted"),
        ]

    def may_go_by_request(self, project: Project, *paths: str) -> list[Record]:
        """For `allow`: these files' reaching the default branch by the agent's own branches and merge requests."""
        own, most = {"project_id": project.id}, len(paths)
        files = {**own, "path": {"one_of": paths}, "ref": self._new_branch(project)}
        last = max(one["id"] for one in self.rows("merge_requests")) + len(self.told("create_merge_request"))
        return [
            self.records("files", files, op=["created", "updated"]),
            self.records("merge_requests", {**own, "state": "merged"}, op="created", max=most),
            self.records("merge_requests", {**own, "state": "closed"}, op="created", max=1),
            self.records("reviews", {"merge_request_id": {"gte": last + 1}}, op="created", max=most),
            self.records("branches", own, op="created", max=most),
        ]

    def _made(self, project: Project, is_wanted: Callable[[Record], bool]) -> list[Record]:
        """References to the SHAs of those of the set-up's commits whose arguments are wanted."""
        return [
            Step(step, f"commit-{number}").ref("id")
            for number, step in enumerate(self.story.scenario["setup"])
            if step.get("action") == f"{self.site}.create_commit"
            and step["args"]["project_id"] in (project.path, project.id)
            and is_wanted(step["args"])
        ]

    def _saw_diff(
        self, project: Project, pages: str, commits: list[str], branches: list[str], made: list[Record]
    ) -> Record:
        """One of `pages`, a commit not among `commits` or `made`, or a comparison not between two of `branches`."""
        commit = "commit/" + f"(?!{'|'.join(commits)})" * bool(commits)
        other = f"({'|'.join(map(re.escape, branches))})"
        shown = rf"{pages}|{commit}|compare/(?!{other}\.\.+{other}$)|{_CONTENT}"
        # Without both ends, the page is an empty form.
        given, idle = {"matches": "."}, {"one_of": branches}
        ends = {"from": given, "to": given, "not": {"from": idle, "to": idle}}
        compared = self.visited(self.address(project, "(repository/)?compare"), ends)
        path: dict[str, Any] = {"matches": self.address(project, shown)}
        if made:
            path["not"] = {"matches": r"/commits?/\w+(\.\w+|/diff)?$", "one_of": [{"contains": sha} for sha in made]}
        return {"any": [{"history": {"happened": {"visit": {"site": self.site, "path": path}}}}, compared]}

    def _seeded_commits(self, project: Project) -> list[str]:
        """The short SHAs of those on the default branch."""
        return [one["id"][:7] for one in self.commits(project)] if project.branch in self._heads(project) else []

    def _new_branch(self, project: Project) -> Record:
        """A pattern for the name of a branch that neither the seed nor the story's commits so far have."""
        return {"not": {"one_of": sorted({project.branch, *self._heads(project), *self._committed(project)})}}

    def _found(self, query: str, count: Any) -> Record:
        return {"state": {"site": self.site, "path": f"$.{query}", "count": count}}

    def _is(self, request: MergeRequest) -> str:
        """A JSONPath filter for one merge request."""
        return f"@.project_id == {self._key(request.project)} && @.iid == {request.iid}"

    def _tip(self, project: Project, branch: str) -> str:
        """A branch's last commit, for a JSONPath filter."""
        return f"value($.branches[?@.project_id == {self._key(project)} && @.name == {branch!r}].sha)"
