"""The form behind OSWorld's routes in the default seed, and in any state that has no published form."""

from typing import Any

# OSWorld's checks post five strings whose allowed values are unknown, so nothing here is a fixed list.
STARTER_FORM: dict[str, Any] = {
    "id": "project-intake",
    "title": "Project intake",
    "summary": "Tell us about your team and what you want to get done.",
    "description": "Five quick questions, so that the right person can get back to you.",
    "category": "Work",
    "current": True,
    "review": False,
    "pages": [
        {
            "id": "project",
            "title": "Your project",
            "fields": [
                {"id": "full_name", "label": "Full name", "required": True},
                {"id": "email", "type": "email", "label": "Email"},
                {"id": "team_size", "label": "Team size", "placeholder": "For example, 6-10", "width": "half"},
                {"id": "target_date", "type": "date", "label": "Target date", "width": "half"},
                {"id": "focus", "type": "long_text", "label": "What should we focus on?"},
            ],
        }
    ],
}
