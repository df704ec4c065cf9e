"""The steps of a case, and its state as a function of its log."""
