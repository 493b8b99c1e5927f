"""Player, Players and People."""
