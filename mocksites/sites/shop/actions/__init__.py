"""What can be done in the shop, by subject."""
