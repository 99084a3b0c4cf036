"""Students' work: running their programs, judging what they print, and marking a class."""
