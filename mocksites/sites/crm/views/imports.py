"""Importing a file: choosing it, matching its columns, and what came of it."""

from itertools import islice

from flask import Blueprint, Response, request, url_for
from flask.typing import ResponseReturnValue

from mocksites.kit import Form, Refusal, as_csv, current_world, download, go, served_as
from mocksites.sites.crm import importing
from mocksites.sites.crm.actions import imports
from mocksites.sites.crm.items import find
from mocksites.sites.crm.kinds import KINDS
from mocksites.sites.crm.records import Import
from mocksites.sites.crm.state import IMPORTS
from mocksites.sites.crm.views.frame import render_page

pages = Blueprint("imports", __name__, url_prefix="/import")
_SAMPLES = 3


def _job(key: str) -> Import:
    job = current_world()[IMPORTS].require(key, "There is no such import.")
    if job.get("kind") not in KINDS:
        raise Refusal("That import is of no kind of record that there is here.", status=404)
    return job


@pages.route("", methods=["GET", "POST"])
def start() -> ResponseReturnValue:
    form = Form(imports.start_import, {"kind": request.args.get("into", "leads")})
    if form.submit():
        return go(url_for(".show", key=form.result["importId"]))
    return render_page("import", form=form, jobs=list(current_world()[IMPORTS].items())[::-1])


@pages.route("/<key>", methods=["GET", "POST"])
def show(key: str) -> ResponseReturnValue:
    world, job = current_world(), _job(key)
    kind, form = KINDS[job["kind"]], Form(imports.run_import, only=["existing", "date_order", "decimal_mark"])
    mapping = [request.form.get(f"column{place}", "") for place in range(len(job.get("headings", ())))]
    if form.submit(import_id=key, mapping=mapping):
        return go(url_for(".show", key=key))
    if job.get("isDone"):
        keys = [*job.get("created", ()), *job.get("updated", ())]
        taken = [item for one in keys if (item := find(world, one, [kind.name]))]
        return render_page("imported", kind.name, job=job, key=key, kind=kind, taken=taken)
    table = importing.open_table(world, kind, job.get("filename", ""))
    rows = [importing.texts_of(row) for row in table.rows.values()]
    samples = [
        list(islice((row[place] for row in rows if place < len(row) and row[place]), _SAMPLES))
        for place in range(len(table.headings))
    ]
    columns = list(zip(table.headings, samples, importing.guessed_mapping(kind, table), strict=True))
    fields = {name: field.label for name, field in importing.targets(kind).items()}
    return render_page("mapping", kind.name, job=job, kind=kind, table=table, columns=columns, fields=fields, form=form)


@pages.get("/<key>/refused.csv")
@served_as("api")
def refused(key: str) -> Response:
    """The refused rows under their own headings, to be mended and imported again."""
    job = _job(key)
    rows = [[str(one["row"]), one["reason"], *one["cells"]] for one in job.get("refused", ())]
    return download("refused-rows.csv", as_csv([["Row", "Reason", *job.get("headings", ())], *rows]))
