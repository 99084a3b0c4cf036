"""The widgets that paint mazes."""
