"""A person at the forms site without a browser, who can post only what a page's own controls would."""

from html.parser import HTMLParser

import pytest

USER = {"name": "Mira Okafor", "email": "mira@larkfield.example"}


class Screen(HTMLParser):
    """A page's text, its forms with the values that they would post, and the error beside each field."""

    def __init__(self, response):
        super().__init__()
        self.response, self.forms, self.errors = response, [], {}
        self._words, self._form, self._into, self._select, self._error = [], None, None, None, None
        self.feed(response.text)
        self.text = " ".join(" ".join(self._words).split())

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name = given.get("name")
        if tag == "form":
            self._form = {"action": given.get("action"), "attributes": given, "values": {}, "names": set()}
            self.forms.append(self._form)
        elif tag == "p" and given.get("id", "").startswith("error-"):
            self._error = given["id"].removeprefix("error-")
        elif tag == "option" and self._select and ("selected" in given or self._select not in self._form["values"]):
            self._form["values"][self._select] = [given.get("value", "")]
        elif self._form is not None and name and tag in ("input", "textarea", "select"):
            self._form["names"].add(name)
            if tag == "select":
                self._select = name
            elif tag == "textarea":
                self._into = self._form["values"][name] = [""]
            elif given["type"] != "file" and (given["type"] not in ("radio", "checkbox") or "checked" in given):
                self._form["values"].setdefault(name, []).append(given.get("value", "on"))

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None
        elif tag in ("textarea", "select", "p"):
            self._into = self._select = self._error = None

    def handle_data(self, data):
        self._words.append(data)
        if self._into is not None:
            self._into[0] = data.removeprefix("\n")
        if self._error and data.strip():
            self.errors[self._error] = data.strip()

    def form(self, name=None):
        posting = [form for form in self.forms if form["attributes"].get("method") == "post"]
        return next(form for form in reversed(posting) if name is None or name in form["names"])

    def value(self, name):
        return self.form(name)["values"].get(name)


class Visitor:
    def __init__(self, world, http):
        self.world, self.http, self.screen = world, http, None

    def open(self, path):
        self.screen = Screen(self.http.get(path))
        return self.screen

    def post(self, changes=None, *, on=None, files=None, **button):
        """Press a button of the last form on the screen (or `on` an earlier one), after changing some controls."""
        form = (on or self.screen).form(next(iter(changes or {}), None))
        assert set(changes or {}) <= form["names"]
        values = {name: value for name, value in {**form["values"], **(changes or {})}.items() if value is not None}
        self.screen = Screen(self.http.post(form["action"], data={**values, **button}, files=files))
        assert self.screen.response.status_code < 500
        return self.screen

    def answer(self, do="next", *, on=None, **answers):
        """Fill in a page. `items__0__cost` stands for the path `items.0.cost`."""
        return self.post({f"a.{key.replace('__', '.')}": value for key, value in answers.items()}, on=on, do=do)

    def table(self, name):
        return self.world.state("forms")["data"][name]


@pytest.fixture
def visit(client, http):
    """`visit(fields, ...)` makes a world whose one form, `f`, has a page for each list of fields."""

    def open_world(*pages, rules=(), scenario=None, **settings):
        form = {"id": "f", "title": "Test form", **settings}
        form["pages"] = [{"id": f"p{n}", "title": f"Page {n}", "fields": page} for n, page in enumerate(pages, 1)]
        state = {"data": {"user": USER, "forms": [form], "submissions": [], "drafts": []}}
        state["hidden"] = {"rules": [{"form_id": "f", **rule} for rule in rules]}
        sites = {"forms": state, "mail": {"seed": "empty"}} if pages else {}
        world = client.create({"clock": {"mode": "manual"}, "sites": sites, **(scenario or {})})
        return Visitor(world, http(world, "forms"))

    return open_world
