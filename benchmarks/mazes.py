"""The four kinds of maze that the searches are timed on."""

from mazetrace.specs.recipe import Recipe

SIDE = 2001
RECIPES = {
    "perfect": Recipe(SIDE, SIDE, seed=1),
    "with loops": Recipe(SIDE, SIDE, loops=0.1, seed=1),
    "25% blocks": Recipe(SIDE, SIDE, "scatter", density=0.25, seed=1),
    "empty": Recipe(SIDE, SIDE, "scatter", density=0, seed=1),
}
