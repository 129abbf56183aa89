"""How Leadwick writes values, and the choices that its fields offer."""

from mocksites.kit import Formats

FORMATS = Formats(moments="MMM d, y, HH:mm")

#: Each stage, with the probability that it gives an opportunity.
STAGES = {
    "Prospecting": 10,
    "Qualification": 20,
    "Needs Analysis": 35,
    "Value Proposition": 50,
    "Proposal": 65,
    "Negotiation": 80,
    "Closed Won": 100,
    "Closed Lost": 0,
}
OPEN_STAGES = tuple(stage for stage in STAGES if not stage.startswith("Closed"))
SOURCES = ("Website", "Referral", "Trade Show", "Cold Call", "LinkedIn")
INDUSTRIES = (
    "Agriculture",
    "Construction",
    "Education",
    "Finance",
    "Food and Drink",
    "Government",
    "Healthcare",
    "Hospitality",
    "Manufacturing",
    "Nonprofit",
    "Real Estate",
    "Retail",
    "Technology",
)
CHARTS = {"bar": "Bars", "column": "Columns", "line": "Lines", "donut": "Donut"}
#: The values that stand out in a list, by the tone of their badge.
TONES = {
    **dict.fromkeys(("Qualified", "Closed Won", "Customer", "Completed"), "success"),
    **dict.fromkeys(("Hot", "Escalated", "Critical", "Closed Lost"), "error"),
    **dict.fromkeys(("Warm", "High", "Negotiation", "Proposal"), "warning"),
    **dict.fromkeys(("New", "Cold", "Working", "In Progress"), "info"),
}
