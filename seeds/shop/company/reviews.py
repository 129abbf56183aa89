"""Customers' reviews, in the default seed's words. Each is made from a single draw, since there are thousands."""

from datetime import timedelta
from functools import cache
from operator import itemgetter
from random import Random

from mocksites.kit import SEED_TIME
from mocksites.seeds.company import Company, material
from mocksites.seeds.shop.catalogue import Catalogue, Entry
from mocksites.seeds.shop.reviews import CLOSINGS, FAULTS, LATE, OPENINGS, PRAISE, RECEPTIONS, TITLES

_DAYS = 620
_TIMES = [[f"T{hour}:{minute}:00Z" for minute in range(10, 60)] for hour in range(10, 24)]
# How many reviews a product has, and the stars of one that is poor, fair, good or loved: each as often as it is likely.
_COUNTS = [0] * 20 + [1, 2, 3, 4] * 15 + [1, 2] * 4 + [5, 6, 7, 8, 9] * 2 + [21, 23, 26, 28]
_STARS = [[stars for stars, chances in enumerate(one, start=1) for _ in range(chances)] for one in RECEPTIONS]
_RECEIVED = [stars for stars, chances in zip(_STARS, [1, 3, 6, 4], strict=True) for _ in range(chances)]


def write_reviews(catalogue: Catalogue, backordered: set[int], firm: Company, random: Random) -> list[Entry]:
    """Reviews, oldest first. A few products have enough for several pages, and the late ones have a warning."""
    known = {person.first for person in firm.people}
    nicknames = [f"{name} {random.choice('BCDFGHKLMNPRSTW')}." for name in _first_names() if name not in known]
    random.shuffle(nicknames)
    days, reviews = _days(), []
    middles = {shelf: _middles(tuple(kind["praise"]), tuple(kind["faults"])) for shelf, kind in catalogue.kinds.items()}
    for product in catalogue.products:
        stars, first, is_late = random.choice(_RECEIVED), random.getrandbits(16), product["id"] in backordered
        said = middles[product["category_id"]]
        for position in range(random.choice(_COUNTS) + is_late):
            bits = random.getrandbits(96)
            rating = stars[(bits & 0xFFF) % len(stars)]
            middle, closings, titles = said[rating], CLOSINGS[rating], TITLES[rating]
            opening, closing = OPENINGS[(bits >> 12) % len(OPENINGS)], closings[(bits >> 24) % len(closings)]
            text = f"{opening} {middle[(bits >> 36) % len(middle)]} {closing}"
            review = {
                "id": 0,
                "product_id": product["id"],
                "nickname": nicknames[(first + position) % len(nicknames)],
                "rating": rating,
                "title": titles[(bits >> 48) % len(titles)],
                "text": text.strip().replace("{brand}", product["brand"]),
                "created_at": days[(bits >> 60) % _DAYS] + _TIMES[(bits >> 72) % 14][(bits >> 80) % 50],
                "verified": bits >> 88 < 205,
            }
            if is_late and not position:
                review |= {"rating": 2, "title": "Not really in stock", "text": LATE}
                review["created_at"] = f"{days[0]}T09:00:00Z"
            reviews.append(review)
    reviews.sort(key=itemgetter("created_at"))
    for number, review in enumerate(reviews, start=1):
        review["id"] = number
    return reviews


@cache
def _middles(praise: tuple[str, ...], faults: tuple[str, ...]) -> dict[int, list[str]]:
    """For each number of stars, all that a review may say of a kind of product."""
    good = [(point, _sentence(wording, point)) for point in praise for wording in PRAISE]
    bad = [(point, _sentence(wording, point)) for point in faults for wording in FAULTS]

    def followed(said: list[tuple[str, str]], wording: str, points: tuple[str, ...]) -> list[str]:
        longer = [f"{text} {wording.format(other)}" for point, text in said for other in points if other != point]
        return [text for _, text in said] * 2 + longer

    return {
        5: followed(good, "On top of that, {}.", praise),
        4: followed(good, "One star off because {}.", faults),
        3: [f"{one} {other}" for _, one in good for _, other in bad],
        2: followed(bad, "To be fair, {}.", praise),
        1: followed(bad, "As if that were not enough, {}.", faults),
    }


def _sentence(wording: str, point: str) -> str:
    text = wording.format(point)
    return text[0].upper() + text[1:]


@cache
def _days() -> list[str]:
    return [(SEED_TIME - timedelta(days=2 + ago)).date().isoformat() for ago in range(_DAYS)]


@cache
def _first_names() -> list[str]:
    """None is part of another, so that an answer that names one reviewer names no second."""
    names = material.office().first_names.split()
    return [name for name in names if sum(name.lower() in other.lower() for other in names) == 1]
