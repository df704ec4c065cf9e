"""The data that flows through the pipeline, a module for each stage so that a command imports only its own."""
