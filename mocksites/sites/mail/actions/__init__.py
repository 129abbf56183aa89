"""Every way in which a mailbox changes."""
