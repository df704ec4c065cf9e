"""Stage 4: from pages to passages, verdicts and the ledger."""
