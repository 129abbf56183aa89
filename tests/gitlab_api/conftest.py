"""Each test has an empty forge, and python-gitlab as `root` in it."""

from contextlib import contextmanager

import gitlab
import pytest


def connect(url, token=None):
    api = gitlab.Gitlab(url, private_token=token)
    api.session.trust_env = False
    return api


@pytest.fixture
def world(client):
    return client.create({"clock": {"mode": "manual"}, "sites": {"gitlab": {"seed": "empty"}}})


@pytest.fixture
def api_for(world):
    """`api_for(token)` is a client in the test's world; without a token, an anonymous one."""
    return lambda token=None: connect(world.direct_url("gitlab"), token)


@pytest.fixture
def gl(api_for, server):
    return api_for(server.token)


@pytest.fixture
def raw(http, world, server):
    """Plain HTTP as root, with paths that follow `/api/v4`."""
    session = http(world, "gitlab", headers={"Private-Token": server.token}, follow_redirects=False)
    session.base_url = world.direct_url("gitlab", "/api/v4")
    return session


@pytest.fixture
def person(gl, api_for):
    """`person("ana", member_of=project, level=30)` makes a user and returns a client with their token."""

    def make(username, member_of=None, level=30, scopes=("api",)):
        details = {"username": username, "name": username.title(), "email": f"{username}@tern.example"}
        user = gl.users.create({**details, "password": "long-enough"})
        if member_of:
            member_of.members.create({"user_id": user.id, "access_level": level})
        api = api_for(user.personal_access_tokens.create({"name": "test", "scopes": list(scopes)}).token)
        api.id = user.id
        return api

    return make


@pytest.fixture
def group(gl):
    return gl.groups.create({"name": "Tern", "path": "tern"})


@pytest.fixture
def project(gl, group):
    return gl.projects.create({"name": "Ferry", "namespace_id": group.id, "initialize_with_readme": True})


@pytest.fixture
def commit(project):
    """`commit("a.txt", "text", branch="topic")` writes a file, making the branch from `main` if need be."""

    def write(path, content, branch="main", message=None):
        if branch not in [each.name for each in project.branches.list()]:
            project.branches.create({"branch": branch, "ref": "main"})
        exists = path in [each["path"] for each in project.repository_tree(ref=branch, recursive=True)]
        change = {"action": "update" if exists else "create", "file_path": path, "content": content}
        details = {"branch": branch, "commit_message": message or f"Write {path}", "actions": [change]}
        return project.commits.create(details)

    return write


@pytest.fixture
def refused():
    @contextmanager
    def expect(status, saying=""):
        with pytest.raises(gitlab.GitlabError) as caught:
            yield
        assert caught.value.response_code == status, caught.value
        assert saying in str(caught.value.error_message)

    return expect
