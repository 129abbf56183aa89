"""Reading and changing a repository through its pages."""

import html
import io
import re
import tarfile
import zipfile
from collections import Counter

import pytest
from playwright.sync_api import expect

from mocksites import ClientError
from tests.gitlab.workshop import DEVELOPED, GUESTED, MAINTAINED, PUBLIC, REPORTED, Project, clone

P = f"/{MAINTAINED}/-"


@pytest.fixture
def project(client):
    return Project(client.create({"clock": {"mode": "manual"}}), MAINTAINED)


@pytest.fixture
def site(http, project):
    return http(project.world, "gitlab")


def test_history_contributors_and_blame_agree_with_git(project, site, tmp_path):
    git, ref = clone(project, tmp_path), project.default

    def listed(path):
        return re.findall(r'id="commit-([0-9a-f]{40})"', site.get(f"{P}/commits{path}").text)

    assert listed("") + listed("?page=2") == git("rev-list", "--date-order", "-80", "HEAD").split()
    assert listed(f"/{ref}/src/slots.js") == git("rev-list", "HEAD", "--", "src/slots.js").split()
    assert listed("?author=Yuto Tanaka") == git("rev-list", "-40", "--author=Yuto Tanaka", "HEAD").split() != []

    ranking = re.findall(r"<td>(\S+@\S+)</td>\s*<td><a [^>]+>(\d+) commit", site.get(f"{P}/graphs/{ref}").text)
    assert {email: int(count) for email, count in ranking} == Counter(git("log", "--no-merges", "--format=%ae").split())

    git("mv", "package.json", "moved.json")
    git.commit({})
    git("push")
    stretches = site.get(f"{P}/blame/{ref}/moved.json").text.split('<div class="blame">')[1:]
    blamed = [re.search("/commit/([0-9a-f]{40})", each)[1] for each in stretches for _ in re.findall('id="L', each)]
    assert blamed == re.findall("^([0-9a-f]{40}) ", git("blame", "--porcelain", "moved.json"), re.MULTILINE)


def test_a_commits_patch_applies_with_git(project, site, tmp_path):
    git = clone(project, tmp_path)
    commit = project.commit("topic", {"README.md": "Short\n", "new/file": "x"}, "Shorten it\n\nNobody read it.")
    git("am", stdin=site.get(f"{P}/commit/{commit['id']}.patch").content)
    git("fetch", "-q")
    assert git("log", "-1", "--format=%T %an %B") == git("log", "-1", "--format=%T %an %B", "origin/topic").strip()


def test_odd_names_and_contents_stay_text_on_every_page(project, site):
    branch, path, text = "fix/<b>#1%", "a b/<i>?#%é.html", "<script>alert(1)</script>\r\n\x0c\r}\n"
    commit = project.commit(branch, {path: text}, "<img src=x>")
    request = project.act("create_merge_request", source_branch=branch, target_branch=project.default, title="Odd")
    pending, seen = [f"{P}/branches", f"{P}/commit/{commit['id']}", f"{P}/merge_requests/{request['iid']}/diffs"], set()
    while pending:
        page = site.get(pending.pop())
        assert page.status_code == 200, page.url
        if "text/html" in page.headers["content-type"]:
            assert not re.search("<script>alert|<b>#|<i>|<img src=x", page.text), page.url
            links = {
                html.unescape(link) for link in re.findall(r'href="(/[^"#]*%3C[^"#/]*(?:/a%20b[^"#]*)?)["#]', page.text)
            }
            pending += links - seen
            seen |= links
    raw = site.get(next(link for link in seen if "/-/raw/fix" in link))
    assert (raw.text, raw.headers["content-type"]) == (text, "text/plain; charset=utf-8")


def test_relative_links_in_a_readme_lead_to_files_beside_it(project, site):
    project.commit(
        "docs/x", {"src/README.md": "[a](../package.json#L2) ![b](my%20logo.svg?raw=1) <a href=' //['>c</a>"}
    )
    page = site.get(f"{P}/tree/docs/x/src").text
    assert f'{P}/blob/docs/x/package.json#L2"' in page and f'{P}/picture/docs/x/src/my%20logo.svg"' in page


def test_a_huge_text_is_offered_for_download_instead_of_being_drawn(project, site):
    commit = project.commit(project.default, {"rows.txt": "\n" * 30_000})
    assert "too large to show" in site.get(f"{P}/blame/{project.default}/rows.txt").text
    assert "too large to compare" in site.get(f"{P}/commit/{commit['id']}?expanded=rows.txt").text


def test_archives_hold_the_files_and_repeat_byte_for_byte(project, site):
    address = f"{P}/archive/{project.default}/storefront-{project.default}"
    name, readme = f"storefront-{project.default}/README.md", project.read("README.md").encode()
    assert zipfile.ZipFile(io.BytesIO(site.get(f"{address}.zip").content)).read(name) == readme
    for format in ("tar", "tar.gz", "tar.bz2"):
        content = site.get(f"{address}.{format}").content
        project.world.advance("1h")
        assert site.get(f"{address}.{format}").content == content
        with tarfile.open(fileobj=io.BytesIO(content)) as bundle:
            assert bundle.extractfile(name).read() == readme


def test_the_editor_keeps_line_ends_and_refuses_to_overwrite_a_teammate(project, site):
    ref = project.default
    seen = project.commit(ref, {"unix.txt": "a\n", "dos.txt": "a\r\n"})["id"]

    def save(path, content, **fields):
        form = {"file_name": path, "content": content, "branch_name": ref, "last_commit_id": seen}
        return site.post(f"{P}/edit/{ref}/{path}", data=form | fields)

    save("unix.txt", "a\r\nb\r\n")
    save("dos.txt", "a\r\nb\r\n", file_name="old/dos.txt")
    assert [project.read(path) for path in ("unix.txt", "dos.txt", "old/dos.txt")] == ["a\nb\n", None, "a\r\nb\r\n"]
    late = save("unix.txt", "my work")
    assert (late.status_code, "has changed since" in late.text, "\nmy work</textarea>" in late.text) == (
        400,
        True,
        True,
    )
    assert site.post(f"{P}/delete/{ref}/old/dos.txt", data={"branch_name": ref}).url.path.endswith(f"/tree/{ref}")


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"file_name": "../x"}, "directory traversal"),
        ({"file_name": ".git/config"}, "not a valid path"),
        ({"file_name": "README.md"}, "already exists"),
        ({"file_name": "README.md/x"}, "in the way"),
        ({"file_name": "src"}, "directory named src"),
        ({"branch_name": "two words"}, "Branch name is invalid"),
        ({"branch_name": "fix/search-accents"}, "Switch to that branch"),
    ],
)
def test_a_refused_new_file_keeps_its_text(project, site, fields, problem):
    form = {"file_name": "new.txt", "content": "my work", "branch_name": project.default}
    page = site.post(f"{P}/new/{project.default}", data=form | fields)
    assert (page.status_code, problem in page.text, "\nmy work</textarea>" in page.text) == (400, True, True)
    assert not project.world.changes()


def test_uploads_add_and_replace_binary_files(project, site):
    ref = project.default
    for place, content in [("src", b"\0\1"), ("src/logo.bin", b"\0\2")]:
        page = site.post(
            f"{P}/upload_file/{ref}/{place}", data={"branch_name": ref}, files={"file": ("logo.bin", content)}
        )
        assert "This file is binary" in page.text
        assert site.get(f"{P}/raw/{ref}/src/logo.bin").content == content


def test_roles_decide_what_can_be_read_and_edited(project, site):
    guested, reported, developed = (Project(project.world, path) for path in (GUESTED, REPORTED, DEVELOPED))
    assert "You cannot see this project&#39;s code" in site.get(f"/{GUESTED}").text
    ref = guested.default
    for page in ("tree", "commits", "branches", "merge_requests", f"raw/{ref}/README.md", f"archive/{ref}/x.zip"):
        assert site.get(f"/{GUESTED}/-/{page}").status_code == 403
    assert "Fork project" in site.get(f"/{REPORTED}/-/edit/{reported.default}/README.md").text
    assert (
        site.post(f"/{REPORTED}/-/new/{reported.default}", data={"file_name": "x", "branch_name": "y"}).status_code
        == 403
    )

    editor = f"/{DEVELOPED}/-/new/{developed.default}"
    assert f'value="mokafor-{developed.default}-patch-1"' in site.get(editor).text
    assert site.post(editor, data={"file_name": "x", "branch_name": developed.default}).status_code == 403
    assert site.post(f"/{DEVELOPED}/-/protected_branches/delete", data={"name": developed.default}).status_code == 403
    assert not project.world.changes()


def test_cherry_picks_and_reverts_happen_once(project, site):
    sha = project.commit("topic", {"NEWS": "Soon\n"})["id"]
    for verb, content in [("cherry_pick", "Soon\n"), ("revert", None)]:
        address = f"{P}/commit/{sha}/{verb}"
        assert site.post(address, data={"branch": project.default}).status_code == 200
        assert project.read("NEWS") == content
        assert "done already" in site.post(address, data={"branch": project.default}).text
        assert site.get(f"{address}?view=parallel").url.raw_path.decode().endswith(f"/commit/{sha}?view=parallel")


def test_patterns_protect_branches_and_merged_ones_can_be_swept(project, site):
    for name in ("release/1", "stray"):
        site.post(f"{P}/branches/new", data={"branch_name": name, "ref": "HEAD~2"})
    site.post(f"{P}/protected_branches", data={"name": "release/*", "push_access_level": "0"})
    with pytest.raises(ClientError, match="protected branches"):
        project.commit("release/1", {"x": "x"})
    before = {branch["name"] for branch in project.rows("branches")}
    site.post(f"{P}/branches/delete_merged")
    assert before - {branch["name"] for branch in project.rows("branches")} == {"stray"}
    refused = site.post(f"{P}/settings/repository/default_branch", data={"default_branch": "stray"})
    assert "is not a branch of this project" in refused.text


def test_a_release_makes_its_tag_and_goes_with_it(project, site):
    form = {"tag_name": "v9/rc1", "ref": project.default, "description": "**Big**", "link_name": "Docs"}
    assert "must start with http" in site.post(f"{P}/releases/new", data=form | {"link_url": "javascript:x"}).text
    assert not project.rows("tags", name="v9/rc1")
    page = site.post(f"{P}/releases/new", data=form | {"link_url": "https://docs.example"})
    assert "<strong>Big</strong>" in page.text and 'href="https://docs.example"' in page.text
    assert project.rows("tags", name="v9/rc1")[0]["sha"] == project.head()
    site.post(f"{P}/tags/delete", data={"tag_name": "v9/rc1"})
    assert not project.rows("releases", tag_name="v9/rc1")


@pytest.mark.parametrize("template", ["android", "express", "plainhtml", "jekyll"])
def test_a_template_supplies_files_and_a_commit_that_names_it(project, site, template):
    project.world.act("gitlab.create_project", {"name": "fresh", "template_name": template})
    assert re.search(r"Initialized from &#39;[\w/ ]+&#39; project template", site.get("/mokafor/fresh").text)
    assert Project(project.world, "mokafor/fresh").read("README.md").startswith("# ")


def test_the_file_leaf_reads_and_claims_a_file_by_path(project, site):
    site.post(
        f"{P}/new/{project.default}", data={"file_name": "a/b.json", "content": "[1]", "branch_name": project.default}
    )

    def verdict(**where):
        leaf = {"site": "gitlab", "where": {"project": MAINTAINED, "path": "a/b.json", **where}, "json": [1]}
        return project.world.grade(expect={"file": leaf})

    assert verdict()["status"] == verdict(ref=project.default)["status"] == "passed"
    assert verdict(ref="fix/search-accents")["score"] == verdict(project=PUBLIC)["score"] == 0
    site.post(f"{P}/delete/{project.default}/README.md", data={"branch_name": project.default})
    assert [(each["table"], each["op"]) for each in verdict()["collateral"]] == [("files", "deleted")]


def test_addresses_that_name_nothing_are_404(project, site):
    ref = project.default
    pages = ["tree/nope", f"blob/{ref}/nope", f"raw/{ref}/src", f"blame/{ref}/src", "commit/0000", "commit/HEAD~9999"]
    pages += ["commits/nope", "graphs/nope", "compare/a...b", "tags/nope", "releases/nope", f"archive/{ref}/x.rar"]
    pages += ["merge_requests/9999", "merge_requests/9999/diffs", "refs/switch?ref=nope", f"edit/{ref}/nope"]
    assert {page: site.get(f"{P}/{page}").status_code for page in pages} == dict.fromkeys(pages, 404)


def test_an_open_page_shows_a_push_and_an_open_editor_keeps_its_text(project, page):
    ref = project.default
    page.goto(project.world.url("gitlab", f"/{MAINTAINED}"))
    editor = page.context.new_page()
    editor.goto(project.world.url("gitlab", f"{P}/edit/{ref}/README.md"))
    editor.get_by_label("File content").fill("My version\n")
    editor.get_by_role("button", name="Preview changes").click()
    expect(editor.locator(".code.added")).to_have_text("+My version")

    project.commit(ref, {"README.md": "Their version\n"}, user="sofia.marquez")
    expect(page.locator("#readme")).to_contain_text("Their version")
    editor.evaluate("mocksites.refresh()")
    editor.get_by_role("button", name="Commit changes").click()
    expect(editor.get_by_role("alert")).to_contain_text("has changed since")
    expect(editor.get_by_label("File content")).to_have_value("My version\n")


def test_controls_that_submit_themselves(project, page):
    page.goto(project.world.url("gitlab", f"{P}/blob/{project.default}/src/search.js"))
    page.get_by_label("Switch branch or tag").select_option("fix/search-accents")
    expect(page.locator("#L2")).to_contain_text("query.trim()")

    page.goto(project.world.url("gitlab", f"{P}/settings/repository"))
    with page.expect_navigation():
        page.get_by_label(f"Allow force push to {project.default}").click()
    with page.expect_navigation():
        page.get_by_label(f"Allowed to push for {project.default}").select_option(label="No one")
    (rule,) = project.rows("protected_branches", name=project.default)
    assert (rule["allow_force_push"], rule["push_access_level"], rule["merge_access_level"]) == (True, 0, 40)

    page.goto(project.world.url("gitlab", f"/{PUBLIC}/-/merge_requests/new"))
    with page.expect_navigation():
        page.get_by_label("Target project").select_option(label="mokafor/tidewatch")
    page.get_by_label("Source branch").select_option("exact-feet")
    page.get_by_role("button", name="Compare branches and continue").click()
    page.get_by_role("button", name="Create merge request").click()
    expect(page).to_have_url(re.compile("/mokafor/tidewatch/-/merge_requests/1$"))


def test_a_line_comment_being_typed_survives_a_push(project, page):
    request = project.propose("topic", {"NEWS": "one\ntwo\n"})
    page.goto(project.world.url("gitlab", f"{P}/merge_requests/{request['iid']}/diffs?view=parallel"))
    page.get_by_role("button", name="Comment on line 2 of NEWS").click()
    page.get_by_label("Line comment").fill("Why two?")
    project.commit("topic", {"NEWS": "two\n"}, user="ytanaka")
    expect(page.get_by_role("button", name="Comment on line 2 of NEWS")).to_have_count(0)
    page.get_by_role("button", name="Add comment now").click()
    expect(page.locator("tr.talk")).to_contain_text("Why two?")
    (note,) = project.rows("notes", body="Why two?")
    assert (note["position"]["head_sha"], note["position"]["new_line"]) == (request["sha"], 2)
