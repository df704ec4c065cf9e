"""Stage 1: from a question to its rows, its ask and focused queries."""
