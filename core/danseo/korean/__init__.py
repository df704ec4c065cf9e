"""Korean as the planner and the judges both need it: text, morphemes, clauses and typed values."""
