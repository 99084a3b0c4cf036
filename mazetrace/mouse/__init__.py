"""Running micromouse programs that were written for the mms simulator.

The simulator does no I/O: mouse_program.py joins it to a program's pipes.
A mouse's x runs east and its y north, from (0, 0) at the bottom left.
"""
