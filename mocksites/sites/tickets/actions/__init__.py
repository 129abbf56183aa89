"""All that changes the ticket shop's state."""
