"""Creating, changing and deleting labels."""

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from mocksites.kit import Refusal, act, current_world, local_url, toast
from mocksites.sites.mail.actions import labels
from mocksites.sites.mail.mailbox import mailbox_of
from mocksites.sites.mail.state import LABELS
from mocksites.sites.mail.views.filing import carry_out, labelling
from mocksites.sites.mail.views.frame import render_page

pages = Blueprint("labels", __name__, url_prefix="/labels")


@pages.get("")
def index() -> str:
    world = current_world()
    sizes = {key: len(mailbox_of(world).labelled(key)) for key, _ in world[LABELS].items()}
    return render_page("labels", sizes=sizes)


@pages.post("")
def save() -> ResponseReturnValue:
    name, color = request.form.get("name", "").strip(), request.form.get("color")
    try:
        if label_id := request.form.get("label_id"):
            act(labels.update_label, label_id, name, color)
        else:
            created = act(labels.create_label, name, color)
            if keys := request.form.getlist("ids"):
                carry_out(labelling(created["id"], adding=True), keys)
        toast(f"The label “{name}” was {'saved' if label_id else 'created'}.")
    except Refusal as refusal:
        toast(refusal.message, "error")
    return redirect(local_url(request.form.get("here"), url_for(".index")), 303)


@pages.post("/delete")
def delete() -> ResponseReturnValue:
    label = act(labels.delete_label, request.form.get("label_id", ""))
    toast(f"The label “{label.get('name', '')}” was deleted.")
    return redirect(url_for(".index"), 303)
