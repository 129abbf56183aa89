"""The `company` seed: the CRM of the variant's firm."""

from datetime import timedelta

from mocksites.kit import Seeded
from mocksites.seeds.company import Company, company
from mocksites.seeds.crm.books import Books, Colleague, address
from mocksites.sites.crm.fields import midnight
from mocksites.sites.crm.wording import FORMATS


def seed(variant: int) -> Seeded:
    """The firm's staff as users and its customers as accounts, among the rest of a year's selling."""
    firm = company(variant)
    staff = {
        one.role: Colleague(one.first, one.last, one.title, one.department, one.email, one.phone) for one in firm.staff
    }
    books = Books(variant, firm.name, firm.trade, staff)
    _customers(books, firm)
    books.fill()
    return books.seeded()


def _customers(books: Books, firm: Company) -> None:
    """Each project is a deal that was won, and each unpaid invoice has a task."""
    for customer in firm.customers:
        place, person = customer.address, customer.contact
        where = (place.street, place.city, place.state, place.zip)
        account = books.account(
            customer.name,
            books.industry_of(person.role),
            type="Customer",
            website=customer.domain,
            phone=person.phone,
            ownerId=books.ids["accounts"],
            description=f"Buys from us: {customer.business}.",
            **address("billing", *where),
            **address("shipping", *where),
        )
        told = {"firstName": person.first, "lastName": person.last, "title": person.title, "email": person.email}
        books.contact(account, **told, phone=person.phone)
        for project in (one for one in firm.projects if one.customer is customer):
            won = project.started - timedelta(days=7)
            description = f"{project.summary}\nProject {project.code}, led by {project.lead.name}."
            books.deal(
                account,
                "Closed Won",
                won,
                name=project.name,
                amount=project.budget_cents // 100,
                description=description,
            )
        for invoice in (one for one in firm.invoices if one.party is customer and not one.paid):
            subject = f"Check that invoice {invoice.number} is paid"
            told = {"dueDate": midnight(invoice.due), "description": f"{FORMATS.cents(invoice.cents)} is due."}
            books.activity("account", account, subject, assignedToId=books.ids["finance"], **told)
