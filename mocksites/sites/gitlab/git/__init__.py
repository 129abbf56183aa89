"""The git engine: objects, packs, history, diffs and merges. It knows nothing of worlds, projects or HTTP."""

from mocksites.sites.gitlab.git.errors import GitError
from mocksites.sites.gitlab.git.objects import EXECUTABLE, Commit, Entry, Signature
from mocksites.sites.gitlab.git.repository import Repository

__all__ = ["EXECUTABLE", "Commit", "Entry", "GitError", "Repository", "Signature"]
