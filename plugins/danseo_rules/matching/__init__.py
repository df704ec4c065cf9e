"""Laying a claim's statements over a passage's clauses."""
