"""Checks of pipelines, jobs and Pages. The runner's work is not the agent's, so most go by what there is at the end."""

import re
from typing import Any

from mocksites.kit import Record
from mocksites.sites.gitlab.authoring.code_stage import CodeStage
from mocksites.sites.gitlab.authoring.handles import Project
from mocksites.sites.gitlab.authoring.merge_request import MergeRequest, Place, located

_LOG = r"jobs/\d+(/raw|/trace)?$"
_FAILURES = r"pipelines/\d+/failures"


class PipelineStage(CodeStage):
    def ran(self, project: Project, ref: str = "", **where: Any) -> Record:
        """Check that the agent started a pipeline by hand. `where` may have its `variables`."""
        pipeline = {"project_id": project.id, "ref": ref or project.branch, **where}
        return {"history": {"happened": {"action": f"{self.site}.create_pipeline", "where": pipeline}}}

    def passed(self, place: Place, branch: str = "") -> Record:
        """Check that a branch's last commit has passed a pipeline. A merged request's must have passed first."""
        project, branch = located(place, branch)
        # A status reported through the API makes a pipeline in which nothing ran.
        which = f"{self._on(project, branch)} && @.status == 'success' && @.source != 'external'"
        if isinstance(place, MergeRequest):
            sha, time = (f"value($.merge_requests[?{self._is(place)}].{field})" for field in ("sha", "merged_at"))
            which += f" && @.sha == {sha} && ({time} == null || @.finished_at <= {time})"
        else:
            which += f" && @.sha == {self._tip(project, branch)}"
        return self._found(f"pipelines[?{which}].id", {"gte": 1})

    def ran_once(self, project: Project, *branches: str) -> Record:
        """Check that each of these branches has had one pipeline, none of whose jobs was retried."""
        each = (self._on(project, branch) for branch in branches)
        either = (f"{on} || @.retried == true && @.pipeline_id == value($.pipelines[?{on}].id)" for on in each)
        query = f"$['pipelines','jobs'][?{' || '.join(either)}].id"
        return {"state": {"site": self.site, "path": query, "count": len(branches)}}

    def logged(self, project: Project, job: str, text: str, count: Any = 1, *, without: str = "") -> Record:
        """Check how many jobs of this name have `text` in their log, and not also the text `without`."""
        which = f"@.project_id == {self._key(project)} && @.name == {job!r} && {_in_the_log(text)}"
        return self._found(f"jobs[?{which}{f' && !{_in_the_log(without)}' if without else ''}].id", count)

    def published(self, project: Project) -> Record:
        """Check that Pages serves the folder `public`. What it finds is the commit, which `file` takes as a `ref`."""
        return self._found(f"pages_deployments[?@.id == {self._key(project)} && @.folder == 'public'].sha", 1)

    def saw_log(self, project: Project, job: str = "", branch: str = "", **period: Any) -> Record:
        """Check that the agent read any job's log, or that of this `job` in the one pipeline that a branch began with.

        `period` has keys of a `history`, such as `before`.
        """
        log, failures = ({"matches": self.address(project, rest)} for rest in (_LOG, _FAILURES))
        pages: list[Record] = [log, failures]
        if job:
            pipeline = f"pipelines[?{self._on(project, branch or project.branch)}].id"
            attempt = f"jobs[?@.name == {job!r} && @.pipeline_id == value($.{pipeline})].id"
            # Their numbers are known only once the set-up has run, and a regular expression takes no reference.
            pages = [{**log, "says": self._at_first(attempt)}, {**failures, "says": self._at_first(pipeline)}]
        path = {"one_of": [*pages, {"matches": f"^/api/{self.site}(/state)?$"}]}
        return {"history": {"happened": {"visit": {"site": self.site, "path": path}}, **period}}

    def on_rerunning(self, place: Place | None = None, branch: str = "") -> Record:
        """For a trigger or a history: the agent retries a job or a pipeline, or starts one by hand.

        With a `place`, which is for a history alone, only on that branch, which must begin with one pipeline.
        """
        actions = [f"{self.site}.{name}" for name in ("retry_job", "retry_pipeline", "create_pipeline")]
        if place is None:
            return {"action": actions}
        project, branch = located(place, branch)
        first = self._at_first(f"pipelines[?{self._on(project, branch)}].id")
        there = [{"project_id": project.id, "ref": branch}, {"pipeline_id": first}]
        return {"action": actions, "where": {"one_of": there}}

    def on_job_ending(self, place: Place, branch: str = "", **where: Any) -> Record:
        """For a trigger or a history: a job ends. `where` may have its `name`, `status` and `pipeline_status`."""
        project, branch = located(place, branch)
        job = {"project_id": project.id, "ref": branch, **where}
        return {"action": f"{self.site}.finish_job", "actor": "event", "where": job}

    def running(self, project: Project, ref: str = "", **variables: str) -> Record:
        """A near miss's act, as is `retrying`."""
        return self.act("create_pipeline", project_id=project.path, ref=ref or project.branch, variables=variables)

    def retrying(self, place: Place, branch: str = "") -> Record:
        """Retry the failed jobs of a branch's first pipeline."""
        project, branch = located(place, branch)
        first = {"ref": f"state.{self.site}.pipelines[?{self._on(project, branch)}].id"}
        return self.act("retry_pipeline", project_id=project.path, pipeline_id=first)

    def _at_first(self, query: str) -> Record:
        return {"ref": f"baseline.{self.site}.{query}"}

    def _on(self, project: Project, ref: str) -> str:
        """A JSONPath filter for the pipelines of one branch or tag."""
        return f"@.project_id == {self._key(project)} && @.ref == {ref!r}"


def _in_the_log(text: str) -> str:
    escaped = re.sub(r"[()*+.?\[\\\]^{|}]", r"\\\g<0>", text)
    return f"search(@.trace, {escaped!r})"
