"""The stages from a question to a ledger. `danseo.Danseo` is their public face."""
