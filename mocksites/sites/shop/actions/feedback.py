"""What the customer tells the shop: reviews, contact messages and the newsletter."""

from typing import Annotated

from mocksites.kit import (
    Email,
    Line,
    Record,
    Refusal,
    Text,
    Writer,
    action,
    between,
    longest,
)
from mocksites.sites.shop import letters
from mocksites.sites.shop.records import ContactDraft, Message, Review
from mocksites.sites.shop.state import ACCOUNT, CONTACT_DRAFT, MESSAGES, ORDERS, PRODUCTS, REVIEWS, SUBSCRIPTIONS
from mocksites.sites.shop.wording import stamp

_LONGEST_MESSAGE = 10_000
_Stars = Annotated[int, between(1, 5, "Choose from 1 to 5 stars.")]
_Nickname = Annotated[Line, longest(60)]
_Opinion = Annotated[Text, longest(5000)]


@action()
def write_review(
    world: Writer,
    product_id: int,
    rating: _Stars,
    nickname: _Nickname,
    title: Line,
    text: _Opinion,
) -> Review:
    """Publish the customer's review of a product. There can be one for each product."""
    ACCOUNT.require(world)
    world[PRODUCTS].require(product_id, "That product is no longer sold.")
    if world[REVIEWS].first(product_id=product_id, own=True):
        raise Refusal("You have already reviewed this product. To write another, delete it in My Reviews.", status=409)
    bought = [item["product_id"] for order in world[ORDERS].where(status="complete") for item in order["items"]]
    world.note("Shop: review written")
    said = {"rating": rating, "nickname": nickname, "title": title, "text": text}
    return _publish(world, product_id, said, verified=product_id in bought, own=True)


@action(agent=False)
def receive_review(
    world: Writer,
    product_id: int,
    rating: _Stars,
    nickname: _Nickname,
    title: Line,
    text: _Opinion,
    verified: bool = False,
) -> Review:
    """Publish somebody else's review of a product, as its newest."""
    world[PRODUCTS].require(product_id, "That product is no longer sold.")
    said = {"rating": rating, "nickname": nickname, "title": title, "text": text}
    return _publish(world, product_id, said, verified=verified)


def _publish(world: Writer, product_id: int, said: Record, **marks: bool) -> Review:
    reviews = world[REVIEWS]
    return reviews.add(
        {"id": reviews.next_id(), "product_id": product_id, **said, "created_at": stamp(world.now), **marks}
    )


@action()
def delete_review(world: Writer, review_id: int) -> Review:
    """Withdraw one of the customer's own reviews."""
    ACCOUNT.require(world)
    if not world[REVIEWS].require(review_id, "There is no such review.").get("own"):
        raise Refusal("You can only delete your own reviews.", status=403)
    return world[REVIEWS].delete(review_id)


@action()
def save_contact_draft(
    world: Writer, name: str = "", email: str = "", phone: str = "", message: str = ""
) -> ContactDraft:
    """Keep what stands in the contact form, unsent."""
    fields = {"name": name, "email": email, "phone": phone, "message": message.replace("\r\n", "\n")}
    if any(len(value) > _LONGEST_MESSAGE for value in fields.values()):
        raise Refusal(f"Use at most {_LONGEST_MESSAGE:,} characters.", status=422)
    return world[CONTACT_DRAFT].replace(fields)


@action(irreversible=True)
def send_message(
    world: Writer, name: Line, email: Email, message: Text, phone: Annotated[Line, longest(30)] = ""
) -> Message:
    """Send the contact form, and clear its draft."""
    fields = {"name": name, "email": email, "phone": phone, "message": message}
    sent = world[MESSAGES].add({"id": world[MESSAGES].next_id(), **fields, "sent_at": stamp(world.now)})
    world[CONTACT_DRAFT].replace(dict.fromkeys(fields, ""))
    letters.send(world, "We have your message", ["We will answer within two working days. You wrote:", sent["message"]])
    world.note("Shop: message sent")
    return sent


@action()
def set_subscription(world: Writer, email: Email, subscribed: bool = True) -> None:
    """Start or stop the newsletter for an address."""
    if subscribed and email not in world[SUBSCRIPTIONS]:
        world[SUBSCRIPTIONS].add({"email": email, "since": stamp(world.now)})
    elif not subscribed and email in world[SUBSCRIPTIONS]:
        ACCOUNT.require(world)
        world[SUBSCRIPTIONS].delete(email)
