"""Every route under a private project keeps to the role of whoever asks, whether or not a page links to it."""

import re

import pytest
from flask import Flask

from mocksites.sites.gitlab.views import blueprints
from mocksites.sites.gitlab.views.routing import configure

VAULT = "studio/apps/vault"
SEGMENTS = {"ref_path": "main/plan", "ref": "main", "sha": "main", "span": "main...topic", "slug": "Home"}
SEGMENTS |= {"name": "v1", "tag_name": "v1", "user_id": "4"}
# Enough for each form to be accepted from an Owner, so that it is the role which refuses it.
FORM = dict.fromkeys(("name", "title", "file_name", "dir_name", "branch_name", "tag_name", "content", "body"), "new")
FORM |= {"ref": "main", "branch": "topic", "default_branch": "topic", "state": "approved", "state_event": "close"}
FORM |= dict.fromkeys(("iid", "issue_iids", "label_id", "archived", "group_id"), "1")
FORM |= {"access_level": "40", "create_access_level": "40", "invitees": "outsider", "confirmation": VAULT}


@pytest.fixture(scope="module")
def routes():
    app = Flask(__name__)
    configure(app)
    for blueprint in blueprints():
        app.register_blueprint(blueprint)

    def segment(match):
        return match["choices"].split(",")[0] if match["choices"] else SEGMENTS.get(match["name"], "1")

    return [
        (
            min(rule.methods - {"HEAD", "OPTIONS"}),
            re.sub(r"<(?:any\((?P<choices>.*?)\):|\w+:)?(?P<name>\w+)>", segment, f"/{VAULT}/-/{rest}"),
        )
        for rule in app.url_map.iter_rules()
        if re.match("/<(place|path):(project|owner)>/-/", rule.rule) and (rest := rule.rule.partition("/-/")[2])
    ]


@pytest.fixture
def vault(forge):
    """Everything that needs the Reporter role says "Secret"."""

    def do(action, **args):
        forge.do("owner", action, project_id=VAULT, **args)

    files = {"plan": "Secret", ".gitlab-ci.yml": "Secret: {script: echo Secret}"}
    changes = [{"action": "create", "file_path": path, "content": text} for path, text in files.items()]
    do("create_commit", branch="main", commit_message="Secret", actions=changes)
    do("create_file", branch="topic", start_branch="main", file_path="b", content="Secret", commit_message="Secret")
    do("create_merge_request", source_branch="topic", target_branch="main", title="Secret")
    do("create_release", tag_name="v1", ref="main", name="Secret")
    do("create_note", noteable_type="Issue", noteable_id=1, body="Secret", internal=True)
    do("create_milestone", title="Spring")
    do("create_label", name="doing")
    do("create_board_list", label_id=1)
    do("create_wiki_page", title="Home", content="Hello")
    forge.world.advance("1m")
    return forge


def test_an_outsider_finds_nothing_at_any_route(vault, routes):
    session = vault.as_user("outsider").session
    assert {session.request(method, path, data=FORM).status_code for method, path in routes} == {404}


def test_a_guest_reads_no_code_and_changes_nothing_but_their_own(vault, routes):
    session, since = vault.as_user("guest").session, vault.world.journal()[-1]["seq"]
    for method, path in routes:
        answer = session.request(method, path, data=FORM, follow_redirects=False)
        assert answer.status_code < 500 and "Secret" not in answer.text, (method, path)
    done = {entry["name"] for entry in vault.world.journal() if entry["seq"] > since and entry["kind"] == "action"}
    assert done == {"gitlab.create_note", "gitlab.unstar_project"}
