"""Marking a class. homework.py says what is asked, and marking.py runs one submission against it.

gradescope_run.py and all that it imports also run inside Gradescope, which has only the libraries
that gradescope/setup.sh installs.
"""
