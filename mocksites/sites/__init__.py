"""The sites that ship with mocksites. Each plugs in by its entry point, as an outside one does."""
