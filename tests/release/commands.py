"""What a script sees of the released commands: their flags, JSON and exit statuses."""

import csv
import json
import re
import shlex
from pathlib import Path

from tests.processes import run_here

HELP_PAGES = [
    "mazetrace-gui",
    "mazetrace-service",
    "mazetrace",
    *(f"mazetrace {name}" for name in ["solve", "compare", "generate", "watch", "analyze"]),
    *(f"mazetrace {name}" for name in ["convert", "render", "mazes", "status", "check", "scen"]),
    *(f"mazetrace mazes {name}" for name in ["add", "list", "get", "remove", "history", "rerun"]),
]

FILES = {
    "bits.txt": "S01\n10E\n",
    "waves.txt": "~~~~\n~S ~\n~~E~\n",
    "steps.txt": "0 0\n0 1\n1 1\n1 2\n",
    "wrong.txt": "0 0\n1 0\n",
    "a.map": "type octile\nheight 2\nwidth 3\nmap\n...\n..T\n",
    "b.scen": "version 1\n0\tx.map\t3\t2\t0\t0\t1\t1\t1.41\n0\tx.map\t3\t2\t0\t0\t1\t1\t2\n",
}

# In this order, on one new service.
COMMANDS = """
solve corridor --json
solve corridor walker --seed 4 --delay 0 --json
solve ties heap --ties oldest --order ENWS --json
solve swamp astar --diagonals --json
solve no-path queue --json
solve wander --entrance 1,1 --exit 1,4 --exit 9,9 --json
solve bits.txt --format blocks --invert --json
solve waves.txt --wall ~ --json
solve missing.txt --json
compare corridor stack dijkstra greedy bidirectional --json
watch 1 --json
status --json
generate --size 5x7 --seed 1 --json
generate --size 4x5 --generator scatter --loops .1 --density .4 --costs .5 --seed 2 --json
generate --size 2x3 --generator prim --style walls --seed 2 --json
generate --size 5x5 --seed 1 --output made.txt --json
convert made.txt - --to csv
convert corridor -
check bits.txt queue --steps steps.txt --json
check bits.txt queue --steps wrong.txt --json
scen b.scen --map a.map --json
mazes add corridor --name mine
mazes add ties --name mine
mazes add ties --name mine --replace
mazes list --json
mazes get mine
mazes get mine --output got.txt
mazes history --last 2 --json
mazes rerun 2 --delay 0 --json
mazes remove mine
mazes history --clear --json
render corridor stack queue --output a.gif --step 3 --theme dark --pixels 64 --delay 30
render corridor -o a.svg
render corridor -o a.png
analyze corridor no-path --out report --seed 1 --algorithms stack,walker --order SENW --json
"""

# These keys must be there, but their values are times, prose or the like.
FREE_VALUES = {"saved_at", "finished_at", "version", "revision", "position", "playing", "verdict"}
FREE_VALUES |= {"why", "files"}


def called(command):
    """The exit status and the output of an installed command, run in this process."""
    done = run_here(*shlex.split(command))
    return done.returncode, done.stdout


def flags(command):
    """Each flag, with its choices if it has any."""
    found = re.findall(r"(?m)(?:^  |, )(--?[a-z][a-z-]*)(?: \{(.*?)\})?", called(command)[1])
    return {flag: dict.fromkeys(filter(None, choices.split(",")), True) for flag, choices in found}


def without_free_values(pairs):
    return {key: type(value).__name__ if key in FREE_VALUES else value for key, value in pairs}


def outputs(link):
    found = {}
    for command in COMMANDS.strip().splitlines():
        status, output = called(f"mazetrace {command} --connect {link}")
        if output and "--json" in command:
            output = json.loads(output, object_pairs_hook=without_free_values)
        found[command] = {"status": status, "output": output}
    return found


def observe(link):
    """It writes files in the working directory."""
    for name, text in FILES.items():
        Path(name).write_text(text)
    observed = {"flags": {page: flags(f"{page} --help") for page in HELP_PAGES}}
    observed["outputs"] = outputs(link)
    with Path("report/searches.csv").open(encoding="utf-8-sig") as file:
        observed["searches.csv"] = list(csv.DictReader(file))
    written = ["got.txt", "a.gif", "a.svg", "a.png", "report/report.html", "report/report.md"]
    observed["files"] = {name: Path(name).exists() for name in written}
    return observed
