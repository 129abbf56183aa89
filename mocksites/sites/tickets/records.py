"""The ticket shop's records. Fields that OSWorld's `eventix` has keep its spelling, and amounts are in dollars."""

from typing import Annotated, Any, Literal, TypedDict

from mocksites.kit import about, checked_by, parse_time

Numbering = Literal["fanned", "left_to_right", "right_to_left"]
_Time = Annotated[str, checked_by(parse_time)]


class Poster(TypedDict):
    color: Annotated[str, about("`red`, `orange`, `green`, `blue`, `purple` or `black`")]
    motif: Annotated[str, about("`moon`, `anchor`, `bird`, `crown`, `umbrella` or `rocket`")]


class WaitingRoom(TypedDict):
    waitSeconds: Annotated[int, about("From joining, or from the start of sales if that is later, until one's turn")]
    turnSeconds: Annotated[int, about("How long one then has to choose a first seat")]
    ahead: Annotated[int, about("How many people are in front at first")]


class Concert(TypedDict, total=False):
    """One performance of an act."""

    id: str
    artistId: Annotated[str, about("Performances that share it are listed together")]
    artistName: str
    eventName: str
    category: str
    venueId: str
    venueName: str
    city: str
    state: str
    date: Annotated[str, about("`2026-03-12`, shown as it is")]
    time: Annotated[str, about("`19:30`")]
    featured: bool
    rating: float
    nearYou: bool
    description: str
    poster: Annotated[Poster, about("Without one, it follows from the act's name")]
    onSaleAtUTC: Annotated[str, about("When sales start. Without it, they have.")]
    salesEndAtUTC: Annotated[str, about("Without it, tickets are sold whatever the `date`")]
    nextReleaseAtUTC: Annotated[str, about("When more seats are promised, or empty")]
    holdSeconds: Annotated[int, about("How long seats are held. Without it, 600.")]
    ticketLimit: Annotated[int, about("The most in one order. Without it, 20.")]
    waitingRoom: WaitingRoom
    refundDays: Annotated[
        int | None, about("Refunds end this many days before the `date`. Without it, there are none.")
    ]
    movedFrom: Annotated[str, about("The date that it had before it was rescheduled")]
    canceled: bool


class Venue(TypedDict, total=False):
    id: str
    name: str
    city: str
    state: str
    address: str
    capacity: int
    seatMapFile: Annotated[str, about("The key of its seat map")]
    sections: list[str]
    viewType: str


class City(TypedDict, total=False):
    name: str
    state: str


class Box(TypedDict, total=False):
    """A rectangle in a plane of 1200 by 900."""

    x: float
    y: float
    width: float
    height: float
    label: str


class PriceRange(TypedDict):
    min: float
    max: float


class Section(TypedDict, total=False):
    id: str
    displayName: str
    type: str
    color: str
    bounds: Box
    rows: int
    seatsPerRow: int
    priceRange: Annotated[PriceRange, about("Row A costs `min` and the last row `max`, unless `dearestFirst`")]
    ticketType: str
    description: str
    shape: Annotated[str, about("`trapezoid`, or else a rectangle")]
    trapezoidTop: Annotated[float, about("The width of row A. Up to 1, its share of the whole width.")]
    dearestFirst: bool
    numbering: Annotated[
        Numbering, about("Without it `fanned`: from the middle, odd to the left and even to the right")
    ]
    aisleAfter: Annotated[int, about("An aisle runs between so many seats from the left and the rest")]


class SeatMap(TypedDict, total=False):
    venueId: str
    stage: Box
    sections: list[Section]
    landmarks: Annotated[list[Box], about("Doors, bars and the like, which only the drawn map shows")]
    pillars: Annotated[list[Box], about("Likewise. The map shades the seats from which each hides the stage.")]


class Inventory(TypedDict, total=False):
    availableSeatsByConcert: Annotated[dict[str, list[str]], about("Seat ids. A concert that has no list sells all.")]
    unavailableSeatsByConcert: Annotated[dict[str, list[str]], about("Seat ids that are sold or kept back")]
    updatedAtUTC: str


class ChosenSeat(TypedDict):
    id: Annotated[str, about("`<section id>_<row><number>`")]
    section: Annotated[str, about("Its `displayName`")]
    row: str
    seatNumber: int
    price: float


class _Paid(TypedDict, total=False):
    cardholderName: str
    cardLast4: str
    cardType: Annotated[str, about("A saved card's brand, or `VISA`, `Mastercard`, `AmEx`, `Discover` or `CARD`")]
    insurance: Annotated[bool, about("Ticket protection, with which a refund includes the service fee")]
    formData: Annotated[dict[str, str], about("What was typed for a new card")]


class Payment(_Paid, total=False):
    cardId: Annotated[str, about("Of the saved card that is chosen, or empty")]
    updatedAtUTC: str


class Checkout(TypedDict, total=False):
    termsAgreed: bool
    updatedAtUTC: str
    orderSummary: dict[str, Any]


class Cart(TypedDict, total=False):
    """The seats that are held, and the payment form as it stands."""

    items: list[Any]
    selectedSeats: list[ChosenSeat]
    concertId: str
    eventName: str
    venueName: str
    eventDateTime: str
    quantity: int
    totalPrice: Annotated[float, about("Before the fee and the tax")]
    updatedAtUTC: str
    payment: Payment | None
    checkout: Checkout
    holdEndsAtUTC: str
    lapsed: Annotated[bool, about("The last hold ran out")]


class Order(_Paid, total=False):
    """It never changes. Refunds and transfers are records of their own."""

    orderNumber: str
    concertId: str
    eventName: str
    eventDateTime: str
    venueName: str
    quantity: int
    seatDetails: list[ChosenSeat]
    ticketSubtotal: float
    serviceFee: float
    taxes: float
    totalPaid: float
    createdAtUTC: str


class OrderFacts(TypedDict):
    seatIds: list[str]


class Refund(TypedDict):
    """One ticket that was given back."""

    id: str
    orderNumber: str
    seatId: str
    amount: float
    createdAtUTC: str


class Transfer(TypedDict):
    """One ticket that was passed on."""

    id: str
    orderNumber: str
    seatId: str
    name: str
    email: str
    createdAtUTC: str


class Place(TypedDict):
    """The user's place in a concert's waiting room."""

    concertId: str
    ahead: int
    movesFromUTC: Annotated[str, checked_by(parse_time), about("When the line starts to move")]
    turnAtUTC: _Time
    turnEndsAtUTC: _Time
    admitted: bool


class Account(TypedDict, total=False):
    name: str
    email: str
    orderPrefix: Annotated[str, about("What stands before an order's six digits. Without it, `TM-2025-`.")]


class Card(TypedDict):
    """A saved card."""

    id: str
    brand: str
    last4: str
    month: int
    year: int
    holder: str


class Preferences(TypedDict, total=False):
    currency: Annotated[str, about("Copied to the cart's summary. Pages show dollars.")]
