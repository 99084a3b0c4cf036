"""A mouse that keeps its left whisker on the wall. It cannot solve a contest maze."""

import sys


def ask(command: str) -> str:
    print(command, flush=True)
    return input()


while ask("getStat best-run-turns") == "-1":  # Until it has been to the goal.
    if ask("wallLeft") == "false":
        ask("turnLeft")
    while ask("wallFront") == "true":
        ask("turnRight")
    ask("moveForward")
print("There!", file=sys.stderr)
