"""What every route has in common: tokens, encoded names, parameter forms, paging and errors."""

import httpx
import pytest


def test_the_control_token_is_root_and_acts_as_the_evaluator(gl, world):
    gl.auth()
    assert (gl.user.id, gl.user.username, gl.user.name, gl.user.is_admin) == (1, "root", "Administrator", True)
    gl.projects.create({"name": "Ferry"})
    entry = world.journal()[-1]
    assert (entry["name"], entry["actor"], entry["via"]) == ("gitlab.create_project", "evaluator", "api")


def test_a_users_token_is_that_user_in_each_of_its_places(person, http, world):
    token, anonymous = person("ana").private_token, http(world, "gitlab")
    for options in (
        {"headers": {"PRIVATE-TOKEN": token}},
        {"headers": {"Authorization": f"Bearer {token}"}},
        {"params": {"private_token": token}},
        {"params": {"access_token": token}},
    ):
        assert anonymous.get("/api/v4/user", **options).json()["username"] == "ana"


def test_a_users_writes_are_the_agents(person, world):
    person("ana").projects.create({"name": "Mine"})
    assert world.journal()[-1]["actor"] == "agent"


def test_a_token_names_a_user_only_in_its_own_world(person, client, http):
    other = client.create({"sites": {"gitlab": {"seed": "empty"}}})
    answer = http(other, "gitlab").get("/api/v4/projects", headers={"PRIVATE-TOKEN": person("ana").private_token})
    assert (answer.status_code, answer.json()) == (401, {"message": "401 Unauthorized"})


def test_without_a_token_only_public_data_shows_even_when_the_browser_is_signed_in(client, http):
    anonymous = http(client.create({}), "gitlab")
    assert {each["visibility"] for each in anonymous.get("/api/v4/projects?per_page=100").json()} == {"public"}
    assert anonymous.get("/api/v4/user").status_code == 401
    assert anonymous.post("/api/v4/projects", json={"name": "x"}).status_code == 401
    assert anonymous.get("/api/v4/projects", headers={"JOB-TOKEN": "x"}).status_code == 401
    hidden = anonymous.get("/api/v4/projects/mokafor%2Frecipe-scaler")
    assert (hidden.status_code, hidden.json()) == (404, {"message": "404 Project Not Found"})


def test_scopes_limit_a_token(person, refused):
    reader, profile = person("ana", scopes=["read_api"]), person("bo", scopes=["read_user"])
    assert reader.projects.list() == []
    assert profile.http_get("/user")["username"] == "bo"
    with refused(403, "insufficient_scope"):
        reader.projects.create({"name": "x"})
    with refused(403, "insufficient_scope"):
        profile.projects.list()


def test_sudo_is_for_administrators_with_that_scope(gl, raw, person, api_for, refused):
    ana = person("ana", scopes=["api", "sudo"])
    assert gl.projects.create({"name": "Hers"}, sudo="ANA").path_with_namespace == "ana/hers"
    assert raw.get("/user", headers={"Sudo": str(ana.id)}).json()["username"] == "ana"
    with refused(403, "Must be admin"):
        ana.projects.list(sudo="root")
    with refused(404, "'nobody' Not Found"):
        gl.projects.list(sudo="nobody")
    narrow = gl.users.get(1).personal_access_tokens.create({"name": "narrow", "scopes": ["api"]})
    with refused(403, "insufficient_scope"):
        api_for(narrow.token).projects.list(sudo="ana")


@pytest.mark.parametrize("name", ["docs/raw", "100%", "a%2Fb", "données/résumé 日本.md", "api/v4/x", "a+b?c#d.txt"])
def test_each_segment_is_decoded_exactly_once(gl, group, name):
    inner = gl.groups.create({"name": "Inner", "path": "in.ner", "parent_id": group.id})
    gl.projects.create({"path": "Deep.js", "namespace_id": inner.id})
    project = gl.projects.get("tern/in.ner/Deep.js", lazy=True)
    project.files.create({"file_path": name, "branch": "main", "content": "one", "commit_message": "Add"})
    file = project.files.get(name, ref="main")
    file.content = "two"
    file.save(branch="main", commit_message="Change")
    assert project.files.raw(name) == b"two"
    assert [each["path"] for each in project.repository_tree(recursive=True) if each["type"] == "blob"] == [name]


@pytest.mark.parametrize(
    "options",
    [
        {
            "json": {
                "title": 7,
                "labels": ["a", "b c"],
                "confidential": True,
                "weight": "3",
                "unknown": 1,
                "due_date": None,
            }
        },
        {"params": {"title": "7", "labels": "a, b c", "confidential": "True", "weight": 3}},
        {"data": {"title": "7", "labels[]": ["a", "b c"], "confidential": "true"}, "params": {"weight": 3}},
        {"data": {"title": "7", "labels": ["a", "b c"], "confidential": "1", "weight": 3}, "files": {"unused": b""}},
        {
            "params": "title=7&labels=a&labels=b+c&confidential=yes&weight=3",
            "headers": {"Content-Type": "application/json"},
        },
    ],
)
def test_parameters_come_in_any_form(raw, project, options):
    made = raw.post(f"/projects/{project.id}/issues", **options)
    assert made.status_code == 201
    assert [made.json()[field] for field in ("title", "labels", "confidential", "weight")] == [
        "7",
        ["a", "b c"],
        True,
        3,
    ]


def test_a_form_can_hold_a_list_of_unlike_objects(raw, project):
    pairs = [
        ("action", "delete"),
        ("file_path", "README.md"),
        ("action", "create"),
        ("file_path", "a"),
        ("content", "x"),
    ]
    parts = [(f"actions[][{name}]", (None, value)) for name, value in pairs]
    assert raw.post(f"/projects/{project.id}/repository/commits?branch=main&commit_message=m", files=parts).is_success
    assert ([each["name"] for each in project.repository_tree()], project.files.raw("a")) == (["a"], b"x")


def test_pages_link_to_each_other_and_keep_the_filters(raw, project, world):
    for number in range(1, 8):
        project.issues.create({"title": f"Issue {number}", "labels": "x/y" if number < 6 else ""})
    address = "/projects/tern%2Fferry/issues?labels=x%2Fy&per_page=2"
    first, last = raw.head(address), raw.get(f"{address}&page=3")
    names = ("X-Page", "X-Per-Page", "X-Total", "X-Total-Pages", "X-Next-Page", "X-Prev-Page")
    assert [first.headers[name] for name in names] == ["1", "2", "5", "3", "2", ""]
    assert [last.headers[name] for name in names] == ["3", "2", "5", "3", "", "2"]
    expected = world.direct_url("gitlab", "/api/v4/projects/tern%2Fferry/issues?labels=x%2Fy&page=2&per_page=2")
    assert first.links["next"]["url"] == last.links["prev"]["url"] == expected
    assert set(last.links) == {"prev", "first", "last"}
    assert [each.iid for each in project.issues.list(labels=["x/y"], per_page=2, get_all=True)] == [5, 4, 3, 2, 1]
    assert raw.get("/projects?per_page=500").headers["X-Per-Page"] == "100"
    assert raw.get("/projects?page=9").json() == []


def test_a_sites_own_host_keeps_the_prefix_in_its_links(server, world, project):
    headers = {"Host": "gitlab.mocksites.localhost", "Private-Token": server.token}
    shown = httpx.get(f"{server.url}/_w/{world.id}/api/v4/projects/tern%2Fferry", headers=headers, trust_env=False)
    assert shown.json()["web_url"] == f"http://gitlab.mocksites.localhost/_w/{world.id}/tern/ferry"
    assert shown.json()["http_url_to_repo"] == shown.json()["web_url"] + ".git"


def test_statuses_and_errors_are_gitlabs(raw, project):
    def said(answer):
        assert answer.headers["Content-Type"] == "application/json"
        return answer.status_code, answer.json()

    issues = f"/projects/{project.id}/issues"
    assert said(raw.post(issues)) == (400, {"error": "title is missing"})
    assert said(raw.get(f"{issues}?state=odd")) == (400, {"error": "state does not have a valid value"})
    assert said(raw.get(f"{issues}?created_after=soon")) == (400, {"error": "created_after is invalid"})
    assert said(raw.post(issues, json={"title": " "})) == (400, {"message": {"title": ["can't be blank"]}})
    assert said(raw.post(issues, json=[1]))[0] == said(raw.post(issues, json={"title": {}}))[0] == 400
    assert said(raw.get(f"{issues}/9")) == (404, {"message": "404 Issue Not Found"})
    assert said(raw.get(f"/projects/{project.id}/feature_flags")) == (404, {"error": "404 Not Found"})
    assert said(raw.get("/projects//issues")) == (404, {"error": "404 Not Found"})
    assert said(raw.patch(issues))[0] == 405
    made = raw.post(f"{issues}/", json={"title": 'at","closed_at":"2026-01-01T00:00:00Z"'})
    assert (made.status_code, made.json()["title"]) == (201, 'at","closed_at":"2026-01-01T00:00:00Z"')
    assert made.json()["created_at"] == "2026-03-02T09:00:00.000Z"
    assert raw.delete(f"{issues}/1").status_code == 204
    assert said(raw.delete(f"/projects/{project.id}")) == (202, {"message": "202 Accepted"})
