"""Students' own work: checking their steps, and running their open lists."""
