"""Marking a class. homework.py says what is asked, and marking.py runs one submission against it.

Those two, submissions.py and gradescope_run.py also run inside Gradescope, where the only
libraries are numpy, msgspec and psutil.
"""
