"""Stage 3: from a URL to a page, through the cache, the network, the extractors or a browser."""
