"""Users, their credentials, and who is signed in.

Throughout the site's state, ids are integers, field names are those of GitLab's REST API, times read
`2026-03-02T09:00:00Z` and dates `2026-03-02`. Counts (stars, comments, followers) are never stored. Each `*_DEFAULTS`
holds the fields that a record has besides the ones its comment names.
"""

from __future__ import annotations

from typing import Any

from mocksites.kit import Single, Table

ROOT_ID = 1

# id, username, name, email, created_at. Every user also has a namespace of kind "user".
USERS = Table("users")
USER_DEFAULTS: dict[str, Any] = {
    "state": "active",  # or blocked, banned, deactivated
    "is_admin": False,
    "external": False,
    "bot": False,
    "can_create_group": True,
    "private_profile": False,
    "bio": "",
    "location": "",
    "organization": "",
    "job_title": "",
    "pronouns": "",
    "public_email": "",
    "website_url": "",
    "status": None,  # or {emoji: "coffee", message, availability: "not_set" | "busy"}
    "avatar": None,  # or the stored name of an uploaded picture
    "feed_token": "",
}

# {user_id}: who is signed in, or null. `mailbox_user_id` is the user whose notifications go to the world's mailbox.
SESSION = Single("session", harmless=True)

# id, user_id (the follower), followed_id, created_at
FOLLOWS = Table("follows")

# id, user_id, name, scopes, created_at
TOKENS = Table("access_tokens")
TOKEN_DEFAULTS: dict[str, Any] = {"description": "", "expires_at": None, "revoked": False, "impersonation": False}

# id (the user's), password
PASSWORDS = Table("passwords", hidden=True)

# id (the access token's), token
TOKEN_SECRETS = Table("token_secrets", hidden=True)
