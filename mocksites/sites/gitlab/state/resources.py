"""What is kept for the REST API alone: plain records, snippets and the server's settings."""

from __future__ import annotations

from mocksites.kit import Single, Table

# Plain records: id, source_type ("instance" | "user" | "project" | "group"), source_id (0 for the instance),
# created_at, and the fields that `mocksites.sites.gitlab.resources` declares for each.
BADGES = Table("badges")
CUSTOM_ATTRIBUTES = Table("custom_attributes")
DEPLOY_KEYS = Table("deploy_keys")
DEPLOY_TOKENS = Table("deploy_tokens")
EMAILS = Table("emails")
GPG_KEYS = Table("gpg_keys")
HOOKS = Table("hooks")
IDENTITIES = Table("identities")
SSH_KEYS = Table("ssh_keys")
TOPICS = Table("topics", harmless=True)
VARIABLES = Table("variables")

# id, project_id (null for a personal one), author_id, title, description, visibility, files: [{path, content}],
# created_at, updated_at
SNIPPETS = Table("snippets", harmless=("updated_at",))

# The settings that an administrator has changed from their defaults.
SETTINGS = Single("settings")
