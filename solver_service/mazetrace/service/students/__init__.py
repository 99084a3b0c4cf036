"""Running students' open lists, each in a child process."""
