"""Tests of the deal, the rake and pairs of players. Importing `report` loads SciPy, so do it late."""
