"""What the git engine refuses."""


class GitError(Exception):
    """A name, path, object or pack that a repository cannot take. The message is fit to show to a user."""
