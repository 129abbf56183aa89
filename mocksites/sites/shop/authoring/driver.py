"""`desk.shop`: what a customer does at Alderway, as Playwright steps."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from mocksites.sites.shop.authoring.handles import (
    Address,
    Card,
    Goods,
    Order,
    Product,
    Shelf,
    Terms,
    address_fields,
    lines,
    options_of,
)
from mocksites.tasks import Driver

if TYPE_CHECKING:
    from playwright.sync_api import Locator

_LABELS = {
    "first_name": "First name",
    "last_name": "Last name",
    "company": "Company",
    "phone": "Phone number",
    "street1": "Street address",
    "street2": "Apartment, suite or floor",
    "city": "City",
    "zip": "ZIP code",
}


class ShopDriver(Driver):
    """An order is named by an `Order`, or by its number. Each job finds its own way from any page, unless it says."""

    def follow(self, link: str) -> None:
        self.click(self.page.get_by_role("link", name=link, exact=True).first)

    def press(self, button: str) -> None:
        """Press a button that leads to another page, such as Add to Wish List."""
        self.click(self.page.get_by_role("button", name=button, exact=True).first)

    def _choose(self, label: str, option: str) -> None:
        """Pick from a drop-down that reloads the page, such as Show per page."""
        with self.page.expect_navigation():
            self.page.get_by_label(label, exact=True).select_option(label=option)

    def see(self, text: str) -> None:
        """Wait until the page shows `text`."""
        self.page.get_by_text(text).and_(self.page.locator(":visible")).first.wait_for()

    def search(self, words: str) -> None:
        box = self.page.get_by_label("Search products")
        box.fill(words)
        with self.page.expect_navigation():
            box.press("Enter")

    def browse(self, shelf: Shelf) -> None:
        menu = self.page.get_by_role("navigation", name="Departments")
        menu.get_by_text(shelf.department, exact=True).click()
        self.click(menu.get_by_role("link", name=shelf.name, exact=True))

    def filter_prices(self, lowest: int | None, highest: int | None) -> None:
        """Narrow the open list to a range in cents."""
        for label, cents in (("Lowest price", lowest), ("Highest price", highest)):
            if cents:
                self.page.get_by_label(label).fill(f"{cents / 100:.2f}")
        self.press("Go to this price range")

    def sort(self, key: str, *, descending: bool = False) -> None:
        """Sort the open list by `price`, `name` or `rating`."""
        self._choose("Sort by", key.title())
        turn = self.page.get_by_role("link", name=f"Set {'descending' if descending else 'ascending'} direction")
        if turn.count():
            self.click(turn)

    def open(self, product: Product) -> None:
        """Open a product's page, which is searched for unless this one is it or links to it."""
        if self.page.get_by_role("heading", name=product.name, exact=True, level=1).count():
            return
        if not self.page.get_by_role("link", name=product.name, exact=True).count():
            self.search(product.name)
        self.follow(product.name)

    def read_reviews(self, product: Product) -> dict[str, str]:
        """All that each reviewer's entry shows, from every page, by nickname."""
        self.open(product)
        found: dict[str, str] = {}
        while True:
            reviews = self.page.get_by_role("article")
            found.update(zip(reviews.locator("strong").all_inner_texts(), reviews.all_inner_texts(), strict=True))
            if not self.page.get_by_role("link", name="Next", exact=True).count():
                return found
            self.follow("Next")

    def review(self, product: Product, rating: int, nickname: str, title: str, text: str) -> None:
        self.open(product)
        form = self.page.get_by_role("form", name="Write a review")
        form.get_by_role("radio", name=f"{rating} star").check()
        for label, words in (("Nickname", nickname), ("Summary", title), ("Review", text)):
            form.get_by_label(label, exact=True).fill(words)
        self.press("Submit Review")

    def add(self, goods: Goods) -> None:
        for product, quantity in lines(goods).items():
            self.open(product)
            for name, value in options_of(product).items():
                choices = self.page.get_by_role("group", name=name, exact=True).get_by_role("radio")
                choices.nth(product.options[name].index(value)).check()
            if quantity > 1:
                self.page.get_by_label("Qty").fill(str(quantity))
            self.press("Add to Cart")

    def _open_cart(self) -> None:
        if not self.page.get_by_role("heading", name="Shopping Cart").count():
            self.click(self.page.get_by_role("navigation", name="Account and cart").get_by_role("link", name="Cart"))

    def remove(self, product: Product) -> None:
        self._open_cart()
        row = self.page.get_by_role("row").filter(has=self.page.get_by_role("link", name=product.name, exact=True))
        self.click(row.get_by_role("button", name="Remove"))

    def apply_code(self, code: str) -> bool:
        """Try a discount code in place of any other, and say whether the shop took it."""
        self._open_cart()
        removal = self.page.get_by_role("button", name="Remove code")
        if removal.count():
            self.click(removal)
        self.page.get_by_label("Discount code").fill(code)
        self.press("Apply")
        return bool(removal.count())

    def check_out(self, terms: Terms) -> None:
        """Go as far as the review of the order. An address that the book lacks is added on the way."""
        self._open_cart()
        self.press("Proceed to Checkout")
        address = terms.address
        saved = self.page.get_by_role("radio", name=f"{address.first} {address.last}")
        saved = saved.and_(self.page.get_by_role("radio", name=address.street))
        if saved.count():
            saved.last.check()
        else:
            self.follow("New address")
            self._save_address(address)
        self.page.get_by_role("group", name="Shipping method").get_by_role("radio", name=terms.method).check()
        self.press("Continue to Payment")
        self.pay_with(terms.card)

    def pay_with(self, card: Card | None) -> None:
        """Go from checkout's payment step, to which a declined card leads back, to the review."""
        self.page.get_by_role("radio", name=str(card) if card else "Check / Money order").check()
        self.press("Review Order")

    def place_order(self) -> str | None:
        """From the review. Gives the order's number, unless the next page is no confirmation."""
        self.press("Place Order")
        number = self.page.get_by_text("Your order number is").locator("strong")
        return number.first.inner_text() if number.count() else None

    def buy(self, goods: Goods, terms: Terms) -> str | None:
        self.add(goods)
        self.check_out(terms)
        return self.place_order()

    def row(self, order: Order | str) -> Locator:
        """An order's row in the history, which is opened unless the row is on the screen."""
        row = self.page.get_by_role("row", name=_number(order))
        if not row.count():
            self.follow("Orders")
        if not row.count():
            self._choose("Show per page", "50")
        return row

    def newest_number(self) -> str:
        """The number at the top of the history."""
        self.follow("Orders")
        return self.page.get_by_role("row").nth(1).inner_text().split()[0]

    def open_order(self, order: Order | str) -> str:
        """Open an order's page, and give its text."""
        if not self.page.get_by_role("heading", name=f"Order #{_number(order)}", exact=True).count():
            self.click(self.row(order).get_by_role("link", name="View Order"))
        return self.page.get_by_role("main").inner_text()

    def download_invoice(self, order: Order | str) -> Path:
        self.open_order(order)
        return self.agent.download(self.page.get_by_role("link", name="Invoice (PDF)"))

    def cancel(self, order: Order | str) -> None:
        self.open_order(order)
        self.page.get_by_role("button", name="Cancel Order").click()
        self.press("Yes, cancel it")

    def reorder(self, order: Order | str) -> None:
        """Put an order's items in the cart."""
        self.open_order(order)
        self.press("Reorder")

    def send_back(self, order: Order | str, goods: Goods, reason: str) -> str:
        """Ask for a return, and give its reference, such as `RMA-7401`."""
        self.open_order(order)
        self.follow("Return Items")
        for product, quantity in lines(goods).items():
            self.page.get_by_label(f"Quantity to return of {product.name}", exact=True).fill(str(quantity))
        self.page.get_by_label("Reason").select_option(label=reason)
        self.press("Request Return")
        references = self.page.get_by_role("link", name="RMA-").all_inner_texts()
        return max(references, key=lambda reference: int(reference.removeprefix("RMA-")))

    def change_default_address(self, address: Address) -> None:
        self.follow("Account overview")
        self.follow("Change Shipping Address")
        self._save_address(address)

    def subscribe(self) -> None:
        self.follow("Email preferences")
        self.page.get_by_label("General Subscription").check()
        self.press("Save")

    def sign_in(self, email: str, password: str) -> None:
        if not self.page.get_by_role("form", name="Sign in").count():
            self.follow("Sign In")
        self.page.get_by_label("Email", exact=True).fill(email)
        self.page.get_by_label("Password").fill(password)
        self.press("Sign In")

    def draft(self, message: str) -> None:
        """Type a message in the contact form. Pressing Send Message would send it."""
        self.follow("Contact Us")
        self.page.get_by_label("on your mind").fill(message)
        self.see("Draft saved")

    def _save_address(self, address: Address) -> None:
        fields = address_fields(address)
        for name, label in _LABELS.items():
            if (control := self.page.get_by_label(label)).input_value() != fields[name]:
                control.fill(fields[name])
        self.page.get_by_label("State").select_option(address.state)
        self.press("Save Address")


def _number(order: Order | str) -> str:
    return order if isinstance(order, str) else order.number
