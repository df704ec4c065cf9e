"""The stages put together: one session over one log, for `verify`, `run` and cases."""
