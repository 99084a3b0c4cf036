"""Refusing a container that holds no maze, with an example of a form that is read."""

from mazetrace.errors import BadInput
from mazetrace.formats.contest import A_FORM_THAT_WE_READ


def refusal(cause: str) -> BadInput:
    return BadInput(cause).with_advice(A_FORM_THAT_WE_READ)
