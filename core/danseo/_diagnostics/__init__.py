"""What is installed and set up: `danseo doctor` and `danseo plugins`."""
