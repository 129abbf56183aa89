"""Everything that changes the bank's state."""
