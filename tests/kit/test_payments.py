import pytest

from mocksites.kit import Declined, Seeded, Writer, action, charge_card, pay_into_account, refund_card
from mocksites.store.database import open_database
from mocksites.store.worlds import Worlds
from mocksites.world.journal import Call
from mocksites.world.limits import Limits
from mocksites.world.scenario import begin
from mocksites.world.sites import SiteRules
from mocksites.world.turn import Turn

SEEDS = {"default": lambda variant: Seeded({})}


@action()
def move(world: Writer, how: str, number: str, cents: int):
    {"charge": charge_card, "refund": refund_card, "pay": pay_into_account}[how](world, number, cents, "Desk", "7")


@action()
def pry(world: Writer):
    world.ask("bank.charge_card")


@action(agent=False, read_only=True)
def authorize(world: Writer, last4: str, cents: int):
    return {"1111": "approved", "2222": "frozen"}.get(last4, "")


@action(agent=False, read_only=True)
def is_connected(world: Writer, number: str, payer: str):
    return number == "1111"


def entry(name):
    return action(name=name, agent=False)(lambda world, **details: None)


DESK = SiteRules("desk", tables=[], actions=[move, pry], seeds=SEEDS)
ENTRIES = [entry(name) for name in ("charge_card", "refund_card", "clear_payment")]
BANK = SiteRules("bank", tables=[], actions=[authorize, is_connected, *ENTRIES], seeds=SEEDS)
NAMESAKE = SiteRules("bank", tables=[], actions=[], seeds=SEEDS)


@pytest.fixture
def follows(tmp_path):
    """The entries that follow an action, in a world with these other sites."""
    database = open_database(f"sqlite:///{tmp_path}/worlds.db")
    database.migrate()

    def run(others, name, **args):
        worlds = Worlds(database, {site.name: site for site in (DESK, *others)}, Limits())
        stored = worlds.create(lambda turn: begin(turn, {"clock": {"mode": "manual"}}, {}))
        turn = Turn(stored.library, stored.head, 0, lambda seq: stored.head)
        turn.act(Call(f"desk.{name}", args), "agent", "page")
        turn.catch_up()
        return [(entry.name, entry.actor, entry.args["cents"]) for entry, _ in turn.steps[1:]]

    yield run
    database.close()


@pytest.mark.parametrize(
    ("how", "entry"), [("charge", "charge_card"), ("refund", "refund_card"), ("pay", "clear_payment")]
)
def test_money_moves_as_an_event_and_only_where_a_bank_answers_for_it(follows, how, entry):
    assert follows([BANK], "move", how=how, number="1111", cents=250) == [(f"bank.{entry}", "event", 250)]
    for sites, number, cents in [([BANK], "9999", 250), ([BANK], "1111", 0), ([NAMESAKE], "1111", 1), ([], "1111", 1)]:
        assert follows(sites, "move", how=how, number=number, cents=cents) == []
    with pytest.raises(ValueError, match="whole cents"):
        follows([BANK], "move", how=how, number="1111", cents=-1)


def test_a_frozen_card_is_declined_but_takes_a_refund(follows):
    with pytest.raises(Declined, match="2222 was declined because it is frozen") as declined:
        follows([BANK], "move", how="charge", number="2222", cents=250)
    assert (declined.value.status, declined.value.reason) == (402, "frozen")
    assert follows([BANK], "move", how="refund", number="2222", cents=250) == [("bank.refund_card", "event", 250)]


def test_an_action_that_writes_cannot_be_asked(follows):
    with pytest.raises(ValueError, match="cannot be asked"):
        follows([BANK], "pry")
