"""verifiers finds a task set only as a top-level module, so this one stands for `mocksites.adapters.verifiers`."""

from mocksites.adapters.verifiers import MocksitesEnv, MocksitesTaskset

__all__ = ["MocksitesEnv", "MocksitesTaskset"]
