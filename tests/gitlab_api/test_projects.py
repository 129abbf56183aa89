"""Projects, and what is kept in them apart from code and issues."""

import httpx


def names(found):
    return [each.name for each in found]


def test_projects_are_found_by_their_filters(gl, project, person):
    ana = person("ana")
    hers = ana.projects.create({"name": "Atlas", "visibility": "public", "topics": ["maps"], "wiki_enabled": False})
    gl.users.get(ana.id).projects.create({"name": "Given"})
    assert (hers.wiki_enabled, hers.owner["username"], hers.empty_repo) == (False, "ana", True)
    assert names(gl.projects.list()) == ["Given", "Atlas", "Ferry"]
    assert names(ana.projects.list(owned=True, order_by="name", sort="asc")) == ["Atlas", "Given"]
    assert names(gl.projects.list(membership=True)) == names(gl.projects.list(search="ferr")) == ["Ferry"]
    assert names(gl.projects.list(topic="Maps")) == names(gl.projects.list(visibility="public")) == ["Atlas"]
    assert names(person("bo").users.get(ana.id).projects.list()) == ["Atlas"]
    project.archive()
    assert names(gl.projects.list(archived=True)) == ["Ferry"]


def test_settings_change_and_roles_are_enforced(project, person, refused):
    project.branches.create({"branch": "next", "ref": "main"})
    project.description, project.default_branch, project.issues_access_level = "Boats", "next", "disabled"
    project.save()
    project.refresh()
    assert (project.description, project.default_branch, project.issues_enabled) == ("Boats", "next", False)
    with refused(403):
        person("ana", project).projects.update(project.id, {"description": "Mine"})
    with refused(403):
        person("bo", project, 10).projects.get(project.id).repository_tree()


def test_forks_stars_and_transfers(gl, project, person, refused):
    ana = person("ana", project)
    seen = ana.projects.get(project.id)
    fork = ana.projects.get(seen.forks.create({}).id)
    assert (fork.path_with_namespace, fork.forked_from_project["id"]) == ("ana/ferry", project.id)
    assert fork.commits.list()[0].id == project.commits.list()[0].id
    assert names(project.forks.list()) == ["Ferry"]
    with refused(409):
        seen.forks.create({})
    fork.delete_fork_relation()
    assert project.forks.list() == []
    seen.star()
    assert (seen.star_count, names(gl.users.get(ana.id).starred_projects.list())) == (1, ["Ferry"])
    with refused(304):
        seen.star()
    seen.unstar()
    assert seen.star_count == 0
    project.transfer("root")
    assert gl.projects.get(project.id).path_with_namespace == "root/ferry"


def test_uploads_and_avatars_can_be_read_back(gl, group, project, raw, refused):
    upload = project.upload("plan [v2].txt", b"the plan")
    assert upload["markdown"] == rf"[plan \[v2\].txt]({upload['url']})"
    assert raw.get(f"/projects/{project.id}{upload['url']}").content == b"the plan"
    for owner in (project, group):
        owner.avatar = b"\x89PNG picture"
        owner.save()
        assert httpx.get(owner.avatar_url, trust_env=False).content == b"\x89PNG picture"
    with refused(400, "file is missing"):
        gl.http_post(f"/projects/{project.id}/uploads")


def test_wiki_pages(project):
    page = project.wikis.create({"title": "guides/First steps", "content": "# Hello"})
    assert page.slug == "guides/First-steps"
    page.content = "**Bye**"
    page.save()
    assert "<strong>Bye</strong>" in project.wikis.get("guides/First-steps", render_html=True).content
    assert page.upload("map.png", b"x")["link"]["markdown"].startswith("![map](uploads/")
    page.delete()
    assert project.wikis.list() == []


def test_snippets_have_files_comments_and_readers(gl, project, person, api_for, refused):
    ana = person("ana")
    own = ana.snippets.create({"title": "Knots", "file_name": "a.txt", "content": "bowline", "visibility": "private"})
    own.files = [{"action": "move", "previous_path": "a.txt", "file_path": "b.txt"}, {"file_path": "c", "content": "x"}]
    own.save()
    assert ([each["path"] for each in own.files], own.content()) == (["b.txt", "c"], b"bowline")
    assert names_of(ana.snippets.list()) == ["Knots"]
    with refused(404):
        person("bo").snippets.get(own.id)
    assert api_for().snippets.list_public() == []
    shared = project.snippets.create({"title": "Tides", "file_name": "t.py", "content": "x", "visibility": "public"})
    shared.notes.create({"body": "Handy"})
    shared.awardemojis.create({"name": "tada"})
    assert [each.body for each in shared.notes.list()] == ["Handy"]
    with refused(404):
        ana.snippets.get(shared.id)
    shared.delete()
    assert project.snippets.list() == []


def names_of(found):
    return [each.title for each in found]


def test_search_covers_each_scope_and_only_what_one_may_see(gl, group, project, commit, person):
    commit("src/oar.py", "one\ntwo\nthree\nrowlock\n", message="Mend the rowlock")
    project.issues.create({"title": "Rowlock squeaks"}).notes.create({"body": "Oil the rowlock"})
    project.milestones.create({"title": "Rowlocks"})
    project.wikis.create({"title": "Parts", "content": "rowlock"})
    outsider = person("ana")
    for scope in ("issues", "notes", "milestones", "wiki_blobs", "commits", "blobs"):
        assert [len(place.search(scope, "ROWLOCK")) for place in (gl, group, project, outsider)] == [1, 1, 1, 0], scope
    assert [(hit["path"], hit["startline"]) for hit in project.search("blobs", "rowlock")] == [("src/oar.py", 2)]
    assert [hit["name"] for hit in gl.search("projects", "ferry") + gl.search("users", "ana")] == ["Ferry", "Ana"]


def test_events_follow_what_happened_and_hide_what_is_confidential(gl, project, person):
    guest = person("ana", project, 10).projects.get(project.id)
    project.issues.create({"title": "Secret", "confidential": True}).notes.create({"body": "Shh"})
    assert [each.action_name for each in gl.events.list()] == ["commented on", "opened", "pushed new", "created"]
    assert [each.target_title for each in project.events.list(target_type="issue", action="created")] == ["Secret"]
    assert [each.action_name for each in guest.events.list()] == ["joined", "created"]
    assert project.events.list(after="2026-03-02") == []
    assert [each.username for each in gl.user_activities.list()] == ["root", "ana"]


def test_markdown_templates_settings_and_statistics(gl, project, person, refused):
    issue = project.issues.create({"title": "Oars"})
    assert f'href="{issue.web_url}"' in gl.markdown("See #1 <script>x</script>", gfm=True, project="tern/ferry")
    assert "<script" not in gl.markdown("<script>x</script>")
    assert len(gl.gitlabciymls.list(get_all=True)) > 20
    assert "node_modules/" in gl.gitignores.get("Node").content
    assert "FROM python" in project.dockerfile_templates.get("Python").content
    assert "2026 Ana Vale" in gl.licenses.get("mit", fullname="Ana Vale").content
    settings = gl.settings.get()
    settings.default_projects_limit = 42
    settings.save()
    assert gl.settings.get().default_projects_limit == 42
    assert (gl.statistics.get().issues, gl.version()) == ("1", ("18.9.0", "mocksites"))
    with refused(403):
        person("ana").settings.get()


def test_events_do_not_name_the_pages_of_a_wiki_that_is_turned_off(gl, project):
    project.wikis.create({"title": "Plans", "content": "Row"})
    assert [each.target_title for each in project.events.list(target_type="wiki")] == ["Plans"]
    gl.projects.update(project.id, {"wiki_enabled": False})
    assert project.events.list(target_type="wiki") == []
