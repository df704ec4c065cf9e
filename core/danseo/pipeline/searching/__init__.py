"""The parts of `search` and `normalize`."""
