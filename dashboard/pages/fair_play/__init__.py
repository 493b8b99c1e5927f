"""The audit and Fair play."""
