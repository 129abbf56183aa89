"""The HTTP server: host dispatch, the sites, OSWorld's control plane and the control API."""
