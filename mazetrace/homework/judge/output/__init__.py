"""Reading what a student's program prints: steps, a summary, and whatever lies between them."""
