"""Versioned mock websites for testing and training computer-use agents."""
