"""mocksites inside other people's harnesses."""
