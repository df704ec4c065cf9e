"""What a page says beyond the claim. Each part must be of a kind known to be harmless, or there is no support."""
