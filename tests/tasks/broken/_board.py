"""A tiny site with a page for each way in which a site can misbehave."""

from flask import Blueprint, redirect, render_template_string, request

from mocksites.kit import Seeded, Site, Table, act, action, current_world, download, save_upload
from mocksites.world.values import encode

NOTES = Table("notes")
SECRETS = Table("secrets", hidden=True)
pages = Blueprint("pages", __name__)

HOME = """<!doctype html><title>Board</title><link rel="icon" href="data:,">
<ul>{% for note in notes %}<li>{{ note.text }}</li>{% endfor %}</ul>
<form method="post" enctype="multipart/form-data">
  <label>Note <input name="text"></label> <label>File <input type="file" name="file"></label> <button>Pin</button>
</form>
<a href="/template.csv">Template</a> <a href="http://outside.example/">Outside</a>
{% for name in ("script", "crash", "peek/hidden", "peek/events", "peek/brief", "quiet") %}
<a href="/{{ name }}">{{ name }}</a>
{% endfor %}"""
SCRIPTS = {"script": "undefinedFunction()", "quiet": "fetch('/peek/hidden').then(() => document.body.append('Done'))"}


@action()
def pin(world, text: str):
    return world[NOTES].add({"id": world.new_id(), "text": text})


@action(read_only=True)
def secrets(world):
    return list(world[SECRETS])


@pages.route("/", methods=["GET", "POST"])
def home():
    if request.method == "GET":
        return render_template_string(HOME, notes=current_world()[NOTES])
    if request.files["file"].filename:
        save_upload(request.files["file"])
    act(pin, text=request.form["text"])
    return redirect("/")


@pages.get("/template.csv")
def template():
    return download("template.csv", b"Item,Price\n")


@pages.get("/<any(script, quiet):name>")
def scripted(name):
    return f'<!doctype html><link rel="icon" href="data:,"><body><script src="/{name}.js"></script>'


@pages.get("/<name>.js")
def script(name):
    return SCRIPTS[name], {"Content-Type": "text/javascript"}


@pages.get("/crash")
def crash():
    raise ZeroDivisionError


@pages.get("/peek/<what>")
def peek(what):
    snapshot = current_world()._snapshot
    found = {"hidden": act(secrets), "events": list(snapshot.events.values()), "brief": snapshot.facts["brief"]}
    return f'<!doctype html><link rel="icon" href="data:,"><!-- {encode(found[what]).decode()} -->'


def default(variant):
    return Seeded({"notes": [{"id": "old", "text": "Water the plants"}]}, {"secrets": [{"id": "pin", "code": 4711}]})


site = Site(
    "board",
    __name__,
    title="Board",
    tables=[NOTES, SECRETS],
    actions=[pin, secrets],
    views=[pages],
    seeds={"default": default},
)
