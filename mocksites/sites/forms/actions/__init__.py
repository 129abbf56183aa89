"""Everything that changes the forms site's state."""
