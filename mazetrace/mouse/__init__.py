"""Running micromouse programs that were written for the mms simulator.

simulator.py and the files under it do no I/O. running.py joins it to a program's pipes.
A mouse's x runs east and its y north, from (0, 0) at the bottom left.
"""
