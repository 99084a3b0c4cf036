"""Making random mazes. from_recipe.py is the way in."""
