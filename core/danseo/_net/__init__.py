"""Every web request of Danseo and its plugins: deadlines, retries, the address guard, robots.txt and recordings."""
