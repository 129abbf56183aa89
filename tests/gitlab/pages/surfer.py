"""A user without a browser, who reads pages and submits the forms that they really hold."""

from collections import Counter
from html.parser import HTMLParser
from urllib.parse import urljoin

VOID = {"input", "img", "br", "col", "meta", "link", "hr"}


class Node:
    def __init__(self, tag, attributes, parent):
        self.tag, self.attributes, self.parent, self.children = tag, attributes, parent, []

    def __iter__(self):
        for child in self.children:
            if isinstance(child, Node):
                yield child
                yield from child

    @property
    def raw(self):
        return "".join(each if isinstance(each, str) else each.raw for each in self.children if self.tag != "svg")

    @property
    def text(self):
        return " ".join(self.raw.split())

    @property
    def name(self):
        return self.attributes.get("aria-label") or self.text

    def all(self, *tags, css=None, **attributes):
        return [
            node
            for node in self
            if (not tags or node.tag in tags)
            and (css is None or css in node.attributes.get("class", "").split())
            and attributes.items() <= node.attributes.items()
        ]


class Parser(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.root = self.open = Node("document", {}, None)
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        node = Node(tag, {name: value or "" for name, value in attributes}, self.open)
        self.open.children.append(node)
        self.open = self.open if tag in VOID else node

    def handle_endtag(self, tag):
        if tag not in VOID:
            assert tag == self.open.tag, f"</{tag}> closes <{self.open.tag} {self.open.attributes}>"
            self.open = self.open.parent

    def handle_data(self, data):
        self.open.children.append(data)


def held(control):
    """What a control sends as it stands."""
    if control.tag == "textarea":
        return [control.raw.removeprefix("\n")]
    if control.tag == "select":
        options = control.all("option")
        chosen = [each for each in options if "selected" in each.attributes]
        return [
            each.attributes["value"] for each in chosen or ([] if "multiple" in control.attributes else options[:1])
        ]
    kind = control.attributes.get("type")
    if kind == "file" or (kind in ("checkbox", "radio") and "checked" not in control.attributes):
        return []
    return [control.attributes.get("value", "")]


class Surfer:
    def __init__(self, session):
        self.session = session

    def _show(self, response):
        self.response, self.status, self.page = response, response.status_code, Parser(response.text).root
        assert self.status < 500
        ids = Counter(node.attributes["id"] for node in self.page if "id" in node.attributes)
        assert [each for each, count in ids.items() if count > 1] == [], "A label would name the wrong control."
        return self

    def get(self, path):
        return self._show(self.session.get(path))

    def post(self, path, **data):
        return self._show(self.session.post(path, data=data))

    @property
    def path(self):
        return "/" + self.response.url.path.removeprefix(self.session.base_url.path)

    @property
    def text(self):
        return self.page.all("body")[0].text

    @property
    def titles(self):
        return [each.text for each in self.page.all(css="row-title")]

    def part(self, element_id):
        return self.page.all(id=element_id)[0]

    def offers(self, name):
        return any(each.name == name for each in self.page.all("a", "button"))

    def value(self, name):
        return [value for control in self.page.all("input", "select", "textarea", name=name) for value in held(control)]

    def follow(self, name):
        link = next(each for each in self.page.all("main")[0].all("a") if each.name == name)
        return self.get(urljoin(str(self.response.url), link.attributes["href"]))

    def press(self, button_name, /, within=None, files=None, **typed):
        """Submit the form of the button with that name. Options of a select are chosen by their text."""
        scope = self.part(within) if within else self.page
        button = next(
            each for each in scope.all("button") if each.name == button_name and "type" not in each.attributes
        )
        form = self.part(button.attributes["form"]) if "form" in button.attributes else button
        while form.tag != "form":
            form = form.parent
        data = {}
        for control in form.all("input", "select", "textarea"):
            data.setdefault(control.attributes.get("name"), []).extend(held(control))
        for name, value in typed.items():
            assert name in data, f"The form has no {name}."
            values = value if isinstance(value, list) else [value]
            for select in form.all("select", name=name):
                options = select.all("option")
                values = [next(o for o in options if o.text.startswith(each)).attributes["value"] for each in values]
            data[name] = values or [""]
        data.pop(None, None)
        if "name" in button.attributes:
            data[button.attributes["name"]] = [button.attributes["value"]]
        here = str(self.response.url)
        action = urljoin(here, button.attributes.get("formaction") or form.attributes.get("action", ""))
        return self._show(self.session.post(action, data=data, files=files, headers={"Referer": here}))
