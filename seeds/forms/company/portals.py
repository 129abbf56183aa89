"""The portals, with a firm's name, people, departments and cost centres in place of the default seed's."""

from typing import Any

import msgspec

from mocksites.seeds.company import Company, material
from mocksites.seeds.forms.diary import field_of

Form = dict[str, Any]


def adapt(written: dict[str, Form], firm: Company) -> dict[str, Form]:
    """Copies of the `written` forms, which are by id."""
    premises, initials = material.trade(firm.trade).premises, firm.user.number.partition("-")[0]
    wording = {
        "mira@larkfield.example": firm.user.email,
        "larkfield.example": firm.domain,
        "Larkfield": firm.name,
        "on studio business": "on company business",
        "the studio": f"the {premises}",
        "creative studios": "small firms",
        "from studios": "from firms",
        "Enter LS,": f"Enter {initials},",
        "LS-": f"{initials}-",
    }
    text = msgspec.json.encode(written)
    for old, new in wording.items():
        text = text.replace(old.encode(), msgspec.json.encode(new)[1:-1])
    forms: dict[str, Form] = msgspec.json.decode(text)
    for name in ("equipment-request", "summer-offsite", "workplace-survey"):
        field_of(forms[name], "team")["options"] = sorted({person.department for person in firm.staff})
    _charge_to_cost_centres(forms["expense-claim"], firm)
    return forms


def _charge_to_cost_centres(form: Form, firm: Company) -> None:
    options: dict[str, list[dict[str, str]]] = {}
    table = ["| Code | Name | Pays for | Approver |", "|---|---|---|---|"]
    for centre in firm.cost_centres:
        options.setdefault(centre.department, []).append(
            {"value": centre.code, "label": f"{centre.code} {centre.name}"}
        )
        table.append(f"| {centre.code} | {centre.name} | {centre.pays_for} | {centre.approver.name} |")
    table += ["", "## Project codes", "", "| Code | Project | Customer | Lead |", "|---|---|---|---|"]
    table += [f"| {one.code} | {one.name} | {one.customer.name} | {one.lead.name} |" for one in firm.projects]
    next(guide for guide in form["guides"] if guide["id"] == "cost-centres")["body"] = "\n".join(table) + "\n"
    field_of(form, "department")["options"] = list(options)
    field_of(form, "cost_centre")["options_by"] = options
    billed_on = next(centre for centre in firm.cost_centres if centre.code.endswith("-210"))
    field_of(form, "project_code")["show_if"]["equals"] = billed_on.code
