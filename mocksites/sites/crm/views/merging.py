"""Records that look alike, and merging them."""

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from mocksites.kit import Form, current_world, go
from mocksites.sites.crm.actions import merging
from mocksites.sites.crm.duplicates import likenesses
from mocksites.sites.crm.items import referring
from mocksites.sites.crm.kinds import KINDS
from mocksites.sites.crm.views.frame import render_page

pages = Blueprint("merging", __name__)
_KIND = f"<any({', '.join(name for name, kind in KINDS.items() if kind.merges)}):kind>"


@pages.get(f"/duplicates/{_KIND}")
def duplicates(kind: str) -> str:
    sets = likenesses(current_world(), KINDS[kind])
    return render_page("duplicates", kind, kind=KINDS[kind], sets=sets, most=merging.MOST)


@pages.route(f"/merge/{_KIND}", methods=["GET", "POST"])
def merge(kind: str) -> ResponseReturnValue:
    of, keys, form = KINDS[kind], request.args.getlist("ids"), Form(merging.merge, only=["keep", "take"])
    if form.submit("Merged.", kind=kind, others=[key for key in keys if key != request.form.get("keep")]):
        return go(url_for("records.show", kind=kind, key=request.form["keep"]))
    found = sorted(merging.mergeable(current_world(), of, keys), key=lambda item: str(item.value("createdDate")))
    differing = [field for field in of.editable if len({item.value(field.name) for item in found}) > 1]
    usual = {field.name: next(item.key for item in found if item.value(field.name) is not None) for field in differing}
    linked = [len(referring(item)) for item in found]
    return render_page("merge", kind, kind=of, found=found, differing=differing, usual=usual, linked=linked, form=form)
