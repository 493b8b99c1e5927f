"""Record a hand, Ledger, Nights, Standings, Who wins? and the final table's deal."""
