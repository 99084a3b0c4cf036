"""What can be chosen about a sheet of exam questions."""

from typing import Literal

Paper = Literal["a4", "letter"]
PAPERS: tuple[Paper, ...] = ("a4", "letter")

USUAL_STEPS, MOST_STEPS = 20, 200  # The steps that a question's table has room for.
