"""The least costs of moving over a grid, where no steps are recorded."""
