"""What tasks may use of the shop. No page loads it."""

from mocksites.sites.shop.authoring.driver import ShopDriver
from mocksites.sites.shop.authoring.handles import Address, Card, Goods, Order, Product, Review, Shelf, Terms
from mocksites.sites.shop.authoring.stage import ShopStage

__all__ = [
    "Address",
    "Card",
    "Goods",
    "Order",
    "Product",
    "Review",
    "Shelf",
    "ShopDriver",
    "ShopStage",
    "Terms",
]
