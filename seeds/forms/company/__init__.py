"""The `company` seed: the default seed's portals as the variant's firm has them, and what its people have sent."""

from mocksites.kit import Seeded
from mocksites.seeds.company import company
from mocksites.seeds.company.chance import stream
from mocksites.seeds.forms import PORTALS, diary, read
from mocksites.seeds.forms.company.history import History
from mocksites.seeds.forms.company.portals import adapt
from mocksites.sites.forms.starter import STARTER_FORM


def seed(variant: int) -> Seeded:
    firm, chance = company(variant), stream(variant, "forms")
    forms = adapt({name: read(f"portals/{name}") for name in PORTALS}, firm)
    holds = [*diary.open_clinics(forms["appointment"], chance), *diary.sell_seats(forms["conference"], chance)]
    history = History(forms, firm)
    history.write()
    data = {
        "user": firm.user.contact,
        "forms": [*forms.values(), STARTER_FORM],
        "submissions": sorted(history.submissions, key=lambda submission: submission["submitted_at"]),
        "drafts": history.drafts,
        "holds": [{"id": f"hold-{number}", **hold} for number, hold in enumerate(holds, 1)],
    }
    payout = {
        "form_id": "expense-claim",
        "payer": firm.name,
        "amount_field": "total",
        "account_field": "account_number",
    }
    payouts = [{**payout, "usual_account": firm.bank_account, "payday": 25}]
    return Seeded(data=data, hidden={"rules": read("rules"), "payouts": payouts}, blobs=history.blobs)
