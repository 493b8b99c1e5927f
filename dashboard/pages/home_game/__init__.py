"""Record a hand, Who wins?, Nights, Standings and People."""
