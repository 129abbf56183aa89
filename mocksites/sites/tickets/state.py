"""The ticket shop's tables. Those that OSWorld's documents fill are not checked, and are read leniently."""

from mocksites.kit import Record, Single, Table, list_of, record_of, text_of
from mocksites.sites.tickets import records


def _order_facts(order: Record) -> records.OrderFacts:
    return {"seatIds": [text_of(record_of(seat).get("id")) for seat in list_of(order.get("seatDetails"))]}


CONCERTS = Table("concerts", record=records.Concert, checked=False, path="catalog.concerts.concerts")
VENUES = Table("venues", record=records.Venue, checked=False, path="catalog.venues.venues")
CITIES = Table("cities", record=records.City, checked=False, path="catalog.cities.cities", key="name")
SEAT_MAPS = Table("seat_maps", record=records.SeatMap, checked=False, path="catalog.seatMaps", shape="map")
# The agent changes it only by an order or a refund, and is judged by those.
INVENTORY = Single("inventory", record=records.Inventory, checked=False, harmless=True)
CART = Single("cart", record=records.Cart, checked=False, harmless=True)
ORDERS = Table("orders", record=records.Order, checked=False, key="orderNumber", computed=_order_facts)
PREFERENCES = Single("preferences", record=records.Preferences, checked=False)
REFUNDS = Table("refunds", record=records.Refund)
TRANSFERS = Table("transfers", record=records.Transfer)
PLACES = Table("places", record=records.Place, key="concertId", harmless=True)
ACCOUNT = Single("account", record=records.Account)
CARDS = Table("cards", record=records.Card)
