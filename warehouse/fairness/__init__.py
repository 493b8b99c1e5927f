"""The rows that the tests of fair play count. `service/fairness/` does the testing."""
