"""Totals that are kept beside the hands, so that a page need not read every hand."""
