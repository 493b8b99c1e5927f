"""Stored results that take a table's hands in order to work out, and so cannot be added up like rollups."""
