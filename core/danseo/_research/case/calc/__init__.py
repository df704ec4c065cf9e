"""Calculations over cited values and tables."""
