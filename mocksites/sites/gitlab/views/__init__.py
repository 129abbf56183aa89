"""The site's pages, a blueprint for each subject."""
