"""Pictures to attach to mail."""

from collections.abc import Collection

from mocksites.sites.tickets.authoring.handles import Hall
from mocksites.sites.tickets.seating import HEIGHT, WIDTH, Seat


def marked_plan(hall: Hall, marked: Collection[Seat]) -> bytes:
    """A hall's seats as SVG, with these in red. Only the stage is labelled, so they must be found by counting."""
    x, y, width, height, _ = hall.plan.stage
    shapes = [
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>',
        f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="8" fill="#191325"/>',
        f'<text x="{x + width / 2:g}" y="{y + height / 2 + 10:g}" font-size="28" text-anchor="middle" fill="#fff">'
        "STAGE</text>",
        f'<path d="{_dots([seat for seat in hall.seats if seat not in marked])}" stroke="#a9a5b4" stroke-width="16"/>',
        f'<path d="{_dots(marked)}" stroke="#e01e1e" stroke-width="22"/>',
    ]
    frame = f'width="{WIDTH * 0.75:g}" height="{HEIGHT * 0.75:g}" viewBox="0 0 {WIDTH} {HEIGHT}"'
    look = 'font-family="Arial, sans-serif" stroke-linecap="round"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {frame} {look}>{"".join(shapes)}</svg>'.encode()


def _dots(seats: Collection[Seat]) -> str:
    return "".join(f"M{seat.x:.0f} {seat.y:.0f}h0" for seat in seats)
