"""Writing our mazes in the form of a course's own file, so that its programs can read them."""
