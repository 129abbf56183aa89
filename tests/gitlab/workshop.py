"""One project of the default forge, as the tests of its repository reach it."""

import os
import subprocess

PASSWORD = "harbour-lantern-42"
# The signed-in user, mokafor, has a different role in each.
MAINTAINED = "northlight/web/storefront"
DEVELOPED = "northlight/platform/billing-service"
REPORTED = "northlight/platform/auth-gateway"
GUESTED = "northlight/platform/infra/terraform-modules"
PUBLIC, FORK = "open-atlas/tidewatch", "mokafor/tidewatch"


class Project:
    def __init__(self, world, path):
        self.world, self.path = world, path
        (self.record,) = world.query("gitlab", f"$.projects[?@.path_with_namespace == '{path}']")
        self.id, self.default = self.record["id"], self.record["default_branch"]

    def act(self, action, user="mokafor", **args):
        return self.world.act(f"gitlab.{action}", {"project_id": self.path, **args}, user=user)["result"]

    def rows(self, table, **fields):
        found = self.world.query("gitlab", f"$.{table}[?@.project_id == {self.id}]")
        return [row for row in found if fields.items() <= row.items()]

    def head(self, branch=None):
        return next((row["sha"] for row in self.rows("branches", name=branch or self.default)), None)

    def commit(self, branch, files, message="Change files", user="mokafor"):
        """Write or, for None, delete files. A branch that is not there starts from the default one."""
        start = None if self.head(branch) else self.default
        actions = [
            {"action": "delete" if text is None else "update" if self.read(path, start or branch) else "create"}
            | {"file_path": path, "content": text}
            for path, text in files.items()
        ]
        return self.act(
            "create_commit", user, branch=branch, commit_message=message, actions=actions, start_branch=start
        )

    def propose(self, branch, files, user="mokafor", **fields):
        self.commit(branch, files, user=user)
        fields = {"title": f"Merge {branch}", "target_branch": self.default, **fields}
        return self.act("create_merge_request", user, source_branch=branch, **fields)

    def request(self, iid):
        (found,) = self.rows("merge_requests", iid=iid)
        return found

    def read(self, path, ref=None):
        address = f"/api/v4/projects/{self.id}/repository/files/{path.replace('/', '%2F')}/raw"
        answer = self.world.client._http.get(
            self.world.direct_url("gitlab", address), params={"ref": ref or self.default}
        )
        return answer.text if answer.status_code == 200 else None

    def remote(self, secret=PASSWORD, login="mokafor"):
        address = self.world.direct_url("gitlab", f"/{self.path}.git")
        return address.replace("://", f"://{login}:{secret}@") if secret else address


class Git:
    """The real client, in one folder and with no configuration but its own."""

    def __init__(self, folder):
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)

    def run(self, *args, stdin=None):
        identity = ["-c", "user.name=Mira Okafor", "-c", "user.email=mira@tern.example"]
        environment = {
            "PATH": os.environ["PATH"],
            "HOME": str(self.folder),
            "GIT_CONFIG_NOSYSTEM": "1",
            "GIT_TERMINAL_PROMPT": "0",
        }
        command = ["git", *identity, "-c", "merge.directoryRenames=false", *args]
        return subprocess.run(command, cwd=self.folder, input=stdin, capture_output=True, env=environment, timeout=120)

    def __call__(self, *args, stdin=None):
        done = self.run(*args, stdin=stdin)
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout.decode().strip()

    def refused(self, *args):
        done = self.run(*args)
        assert done.returncode != 0, done.stderr.decode()
        return done.stderr.decode()

    def commit(self, files, message="Change files"):
        for path, content in files.items():
            (self.folder / path).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / path).write_bytes(content.encode() if isinstance(content, str) else content)
        self("add", "--all")
        self("commit", "-qm", message)
        return self("rev-parse", "HEAD")


def clone(project, folder, *options, **credentials):
    git = Git(folder)
    git("clone", "-q", *options, project.remote(**credentials), ".")
    return git
