"""A shallow parser of Korean: text to tokens, phrases and clauses."""
