"""Reading a posted form, and answering it."""

from collections.abc import Callable
from typing import Any

from flask import redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from mocksites.kit import Refusal, local_url, toast, url_with
from mocksites.sites.shop.views.frame import Storefront, signed_in


def page(template: str, refusal: Refusal | None = None, /, **values: Any) -> tuple[str, int]:
    """Render one of the shop's pages. With a `refusal`, its form shows what was typed and what was wrong."""
    html = render_template(f"shop/{template}.html", shop=Storefront(), refusal=refusal, **values)
    return html, refusal.status if refusal else 200


def typed(*names: str) -> dict[str, Any]:
    return {name: request.form.get(name, "") for name in names}


def whole(name: str) -> int:
    """A field's whole number, or -1, which every action refuses in its own words."""
    text = request.form.get(name, "").strip()
    return int(text) if text.isascii() and text.isdigit() and len(text) < 13 else -1


def numbered(prefix: str) -> dict[str, int]:
    """The fields `<prefix><key>`, by key."""
    return {name.removeprefix(prefix): whole(name) for name in request.form if name.startswith(prefix)}


def go(address: str) -> Response:
    return redirect(address, 303)


def go_back() -> Response:
    return go(local_url(request.referrer, url_for("browsing.home")))


def complain(refusal: Refusal) -> None:
    toast(" ".join(refusal.fields.values()) or refusal.message, "error")


def attempt(deed: Callable[[], object], done: str | None) -> bool:
    """Run an action for a form that holds nothing worth keeping, and say on the next page how it went."""
    try:
        deed()
    except Refusal as refusal:
        complain(refusal)
        return False
    if done:
        toast(done)
    return True


def demand_sign_in() -> ResponseReturnValue | None:
    """For `before_request`: send a visitor to the sign-in form, and from there back to the page that they were on."""
    if signed_in():
        return None
    origin = local_url(request.referrer, "") if request.method == "POST" else url_with()
    return go(url_for("service.sign_in", next=origin or None))
