"""A small forge, built by actions from the empty seed. Each test gets a fork of it.

In the public group `studio`, its subgroup `studio/apps` and their projects, each user has the role that their
username says. `outsider` belongs to nothing.
"""

import pytest

from tests.gitlab.pages.surfer import Surfer

PASSWORD = "a-long-password"
PEOPLE = {
    "owner": ("Olga Owen", 50),
    "maintainer": ("Max Mainz", 40),
    "developer": ("Devi Rao", 30),
    "reporter": ("Rene Porter", 20),
    "guest": ("Gus Tan", 10),
    "outsider": ("Otto Sider", 0),
}


class Forge:
    def __init__(self, world, http=None):
        self.world, self.http = world, http

    def do(self, user, action, /, **args):
        return self.world.act(f"gitlab.{action}", args, user=user, actor="event")["result"]

    def rows(self, table, **fields):
        return [each for each in self.world.query("gitlab", f"$.{table}[*]") if fields.items() <= each.items()]

    def one(self, table, **fields):
        (record,) = self.rows(table, **fields)
        return record

    def id_of(self, username):
        return self.one("users", username=username)["id"]

    def sign_in(self, username):
        self.world.act("gitlab.sign_in", {"login": username, "password": PASSWORD})

    def as_user(self, username):
        """The world's one browser, signed in as this user or, for None, signed out."""
        self.sign_in(username) if username else self.world.act("gitlab.sign_out")
        return Surfer(self.http(self.world, "gitlab"))


@pytest.fixture(scope="session")
def studio(client):
    sites = {"gitlab": {"seed": "empty"}, "mail": {"seed": "empty"}}
    forge = Forge(client.create({"clock": {"mode": "manual"}, "sites": sites}))
    for username, (name, _) in PEOPLE.items():
        forge.do(
            "root", "create_user", username=username, name=name, email=f"{username}@studio.example", password=PASSWORD
        )
    forge.do("owner", "create_group", name="Studio", visibility="public")
    forge.do("owner", "create_group", name="Apps", parent_id="studio", visibility="public")
    for username, (_, level) in PEOPLE.items():
        if 0 < level < 50:
            forge.do(
                "owner", "add_member", source_type="group", source_id="studio", user_id=username, access_level=level
            )
    for name, visibility in (("Open.js", "public"), ("Inner", "internal"), ("Vault", "private")):
        place = {"namespace_id": "studio/apps", "visibility": visibility}
        project = forge.do("owner", "create_project", name=name, **place, initialize_with_readme=True)
        forge.do("owner", "create_issue", project_id=project["id"], title=f"First in {name}")
    forge.world.patch_state("gitlab", {"session": {"mailbox_user_id": forge.id_of("developer")}})
    return forge.world


@pytest.fixture
def forge(studio, http):
    return Forge(studio.fork()[0], http)
