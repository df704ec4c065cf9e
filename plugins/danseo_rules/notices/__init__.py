"""Labels with their values, in a notice's lines and in tables."""
