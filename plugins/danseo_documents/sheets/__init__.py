"""Spreadsheets, with each cell as it is displayed."""
