"""What the git engine refuses."""

from mocksites.kit import Refusal


class GitError(Refusal):
    """A name, path, object or pack that a repository cannot take. The message is fit to show to a user."""
