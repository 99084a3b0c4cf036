"""Marking a class. homework.py says what is asked, and marking.py runs one submission against it.

The files that gradescope_zip.py lists also run inside Gradescope, which has only the libraries
that gradescope/setup.sh installs.
"""
