"""From the Markdown of an answer to its statements, each with its links. Nothing here fetches."""
