"""The report that compares searches: its statistics, its sentences and its files."""
