"""Files, commits, branches, tags and releases."""

import base64
import io
import tarfile
import zipfile


def test_files_are_read_at_any_ref_and_deleted(project, commit, raw, refused):
    first, second = commit("src/a.txt", "one\n"), commit("src/a.txt", "one\ntwo\n")
    later = commit("other", "x")
    file = project.files.get("src/a.txt", ref="main")
    assert (file.decode(), file.commit_id, file.last_commit_id) == (b"one\ntwo\n", later.id, second.id)
    assert project.files.head("src/a.txt", ref="main")["X-Gitlab-File-Path"] == "src/a.txt"
    assert project.files.raw("src/a.txt", ref=first.id) == b"one\n"
    assert project.repository_raw_blob(file.blob_id) == b"one\ntwo\n"
    assert project.repository_blob(file.blob_id)["size"] == 8
    blamed = project.files.blame("src/a.txt", ref="main")
    assert [(each["commit"]["id"], each["lines"]) for each in blamed] == [(first.id, ["one"]), (second.id, ["two"])]
    commit("data.json", "{}")
    assert (
        raw.get(f"/projects/{project.id}/repository/files/data.json/raw")
        .headers["Content-Type"]
        .startswith("text/plain")
    )
    file.delete(branch="main", commit_message="Remove")
    with refused(404, "File Not Found"):
        project.files.get("src/a.txt", ref="main")


def test_binary_files_and_archives(project):
    content = bytes(range(256))
    encoded = {"content": base64.b64encode(content).decode(), "encoding": "base64"}
    project.files.create({"file_path": "bin/a", "branch": "main", "commit_message": "Add", **encoded})
    assert project.repository_archive() == project.repository_archive("main")
    with tarfile.open(fileobj=io.BytesIO(project.repository_archive(format="tbz2"))) as archive:
        assert [name.partition("/")[2] for name in archive.getnames()] == ["README.md", "bin/a"]
    with zipfile.ZipFile(io.BytesIO(project.repository_archive(format="zip", path="bin"))) as archive:
        assert [archive.read(name) for name in archive.namelist()] == [content]


def test_history_is_filtered_and_compared(project, commit, world):
    start = project.commits.list()[0]
    world.advance("1h")
    on_main, on_topic = commit("a", "1\n", message="No newline"), commit("b", "2\n3\n", "topic/x")
    assert (on_main.message, on_topic.stats["additions"]) == ("No newline", 2)
    for expected, query in (
        ([on_main, start], {}),
        ([on_topic, on_main, start], {"all": True, "get_all": True}),
        ([on_topic], {"ref_name": "main..topic/x"}),
        ([on_main], {"query_parameters": {"path": "a"}}),
        ([start], {"until": "2026-03-02T09:30:00Z"}),
        ([], {"author": "nobody"}),
    ):
        assert [each.id for each in project.commits.list(**query)] == [each.id for each in expected], query
    assert on_topic.diff()[0]["diff"] == "@@ -0,0 +1,2 @@\n+2\n+3\n"
    assert [each["name"] for each in on_main.refs()] == ["main", "topic/x"]
    assert [each["new_path"] for each in project.repository_compare("main", "topic/x")["diffs"]] == ["b"]
    assert project.repository_merge_base(["main", "topic/x"])["id"] == on_main.id
    assert project.repository_contributors() == [
        {"name": "Administrator", "email": "admin@branchyard.example", "commits": 2}
    ]


def test_a_cherry_pick_or_revert_works_once(project, commit, refused):
    change = commit("a", "1", "topic")
    change.cherry_pick("main")
    assert project.files.raw("a") == b"1"
    with refused(400):
        change.cherry_pick("main")
    assert change.revert("main")["title"] == 'Revert "Write a"'
    with refused(400):
        change.revert("main")


def test_commits_take_comments_and_statuses(project, commit):
    made = commit("a", "1\n")
    made.comments.create({"note": "Why?", "path": "a", "line": 1, "line_type": "new"})
    assert [(each.note, each.line) for each in made.comments.list()] == [("Why?", 1)]
    made.discussions.list()[0].notes.create({"body": "Because"})
    assert len(made.discussions.list()[0].attributes["notes"]) == 2
    made.statuses.create({"state": "running", "name": "lint"})
    made.statuses.create({"state": "success", "context": "test"})
    assert project.commits.get(made.id).status == "running"
    made.statuses.create({"state": "failed", "name": "lint"})
    assert [(each.name, each.status) for each in made.statuses.list()] == [("lint", "failed"), ("test", "success")]
    assert project.commits.get(made.id).status == "failed"


def test_branches_and_their_protection(gl, project, person, refused):
    assert gl.projects.create({"name": "Empty"}).branches.create({"branch": "x", "ref": "main"}).name == "x"
    hers = person("ana", project).projects.get(project.id)
    hers.branches.create({"branch": "release/1.0", "ref": "main"})
    rule = project.protectedbranches.create({"name": "release/*", "merge_access_level": 30})
    assert rule.merge_access_levels[0]["access_level_description"] == "Developers + Maintainers"
    change = {"file_path": "a", "branch": "release/1.0", "content": "1", "commit_message": "Add"}
    with refused(403):
        hers.files.create(change)
    project.protectedbranches.update("release/*", {"allowed_to_push": [{"access_level": 30}]})
    hers.files.create(change)
    assert [(each.name, each.protected) for each in hers.branches.list(search="^rel")] == [("release/1.0", True)]
    rule.delete()
    hers.branches.create({"branch": "old", "ref": "main"})
    project.delete_merged_branches()
    hers.branches.delete("release/1.0")
    assert [each.name for each in project.branches.list()] == ["main"]


def test_tags_and_releases(project, person, refused):
    for name in ("v1.9", "v1.10"):
        project.tags.create({"tag_name": name, "ref": "main", "message": "Cut"})
    assert [each.name for each in project.tags.list(order_by="version")] == ["v1.10", "v1.9"]
    project.protectedtags.create({"name": "v*"})
    with refused(403):
        person("ana", project).projects.get(project.id).tags.create({"tag_name": "v2", "ref": "main"})
    assets = {"links": [{"name": "Notes", "url": "https://tern.example/notes"}]}
    release = project.releases.create({"tag_name": "app/v2", "ref": "main", "description": "New", "assets": assets})
    link = release.links.create({"name": "Build", "url": "https://tern.example/build"})
    release.links.update(link.id, {"name": "Binary"})
    release.description = "Newer"
    release.save()
    assert [each.name for each in project.releases.get("app/v2").links.list()] == ["Notes", "Binary"]
    assert project.tags.get("app/v2").release["description"] == "Newer"
    link.delete()
    project.releases.delete("app/v2")
    project.tags.delete("app/v2")
    assert (project.releases.list(), len(project.tags.list())) == ([], 2)
