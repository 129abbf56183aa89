"""The pages and routes of the forms site."""
