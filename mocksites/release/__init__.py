"""What this installation is, by content."""
