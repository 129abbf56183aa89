"""A program of the first release, which `first_release.py` runs with that release's Python against today's server."""

import sys
from contextlib import ExitStack

from mocksites.tasks.browsers import Chromium
from mocksites.tasks.runs import Runner, world_hosts

from mocksites import Client, ClientError
from mocksites.tasks.catalogue import Catalogue

NOTICE = {"id": "n1", "from": {"name": "Jon Vale", "email": "jon@tern.example"}, "subject": "Room", "body": "Room 4."}
STARRED = {"updated": {"site": "mail", "table": "emails", "where": {"id": "n1"}, "to": {"starred": True}}}


def use_every_call(client):
    assert {"mail", "shop", "forms", "gitlab"} <= {site["name"] for site in client.sites()}
    assert client.release()["sites"]
    scenario = {"clock": {"mode": "manual"}, "sites": {"mail": {"seed": "default", "variant": 7}}, "expect": STARRED}
    world = client.create(scenario, labels={"of": "first"})
    world.add_events([{"when": {"after": "90s"}, "do": {"action": "mail.deliver", "args": NOTICE}}])
    assert world.advance("2m") == world.clock() and world.events()[0]["fired"]
    assert world.grade()["status"] == "failed"
    seq = world.seq
    world.act("mail.update", {"email_ids": ["n1"], "updates": {"starred": True}}, actor="agent")
    assert world.grade()["status"] == "passed" and len(world.changes(actor="agent")) == 1
    assert next(world.stream(after=seq)) == world.journal(after=seq)[0]
    assert world.query("mail", "$.emails[?@.id == 'n1'].starred") == [True]
    assert [one.grade()["status"] for one in (world.fork()[0], client.import_world(world.export()))] == ["passed"] * 2
    file = world.add_file("mail", "note.txt", b"Room 4")
    assert file in world.files() and world.read_file(file["filename"]) == b"Room 4"
    world.reset()
    assert world.query("mail", "$.emails[?@.id == 'n1']") == []
    world.put_state("mail", world.state("mail")["data"] | {"emails": []})
    assert world.patch_state("mail", {"drafts": []})["data"]["emails"] == []
    assert client.world(world.id).id in {one.id for one in client.worlds("of=first")}
    assert client.delete_worlds("of=first")


def outcome(client, chromium, family):
    try:
        world = client.create(task=f"first/{family.id}")
    except ClientError as error:
        return f"not loaded: {error}"
    with world:
        runner = Runner(chromium.open_for(world_hosts(world)), world, timeout=15, folder=None, canaries=None)
        run = runner.run(family.build(0).solution)
        return f"stopped: {run.error}"[:400] if run.error else world.grade(run.answer, url=run.url)["status"]


def main(prefixes):
    with ExitStack() as stack:
        client, chromium, outcomes = stack.enter_context(Client()), Chromium(stack), []
        use_every_call(client)
        for family in Catalogue().select(prefixes):
            outcomes.append(outcome(client, chromium, family))
            print(family.id, outcomes[-1], flush=True)
    print(f"{outcomes.count('passed')} of {len(outcomes)} passed.")
    return set(outcomes) != {"passed"}


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
