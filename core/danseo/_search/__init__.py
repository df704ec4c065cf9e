"""Stage 2: from a query to URL candidates, through any backend."""
