"""Branchyard, a code forge with GitLab's paths and API."""
