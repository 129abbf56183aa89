"""One file a schema version, named `v_<revision>_<subject>.py`. A released one never changes."""
