"""Starting states for the CRM: the books of Larkfield Studio, as Mira Okafor sees them."""

from mocksites.kit import Seeded
from mocksites.seeds.crm.books import Books, Colleague

_STAFF = {
    "me": ("Mira", "Okafor", "Operations Manager", "Operations"),
    "boss": ("Helen", "Brandt", "Managing Director", "Management"),
    "sales": ("Callum", "Ashby", "Sales Director", "Sales"),
    "accounts": ("Lena", "Varga", "Account Manager", "Sales"),
    "marketing": ("Yusuf", "Karim", "Marketing Manager", "Sales"),
    "finance": ("Owen", "Castell", "Finance Manager", "Finance"),
    "head": ("Ines", "Duarte", "Design Director", "Design"),
    "supervisor": ("Kofi", "Mensah", "Studio Manager", "Design"),
}


def _books(variant: int) -> Books:
    staff = {
        role: Colleague(
            first, last, title, department, f"{first.lower()}@larkfield.example", f"(916) 555-01{10 + place}"
        )
        for place, (role, (first, last, title, department)) in enumerate(_STAFF.items())
    }
    return Books(variant, "Larkfield Studio", "architecture", staff)


def default(variant: int) -> Seeded:
    """A year of selling. The variant changes the customers, the figures and the days."""
    books = _books(variant)
    books.fill()
    return books.seeded()


def empty(variant: int) -> Seeded:
    """The same users, with no records."""
    return _books(variant).seeded()
