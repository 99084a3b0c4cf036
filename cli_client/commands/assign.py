"""`mazetrace assign`"""

import hashlib
from argparse import Namespace
from collections import Counter
from pathlib import Path

from msgspec.structs import replace

from cli_client.grading.file_names import distinct_file_names
from cli_client.grading.roster import Student, read_roster
from cli_client.progress import ProgressBar
from cli_client.results import Finished, from_steps_received
from cli_client.searching import unrecorded_run
from cli_client.service import Service
from shared.cli.search_arguments import search_options
from shared.client.client import Client
from shared.errors import BadInput
from shared.formats.writers import write_maze
from shared.maze import Maze
from shared.protocol.messages import MAX_SEARCHES
from shared.specs.recipe import Recipe
from shared.specs.search import usual_name
from shared.system.csv_text import csv_bytes
from shared.system.disk import check_writable, write_together
from shared.wording import counted, named, printable

_LOOPS = 0.15  # With one route, every search would find the same path.
_MOST_CELLS = 250_000
_TRIES = 50
_COLUMNS = ["student", "id", "maze", "algorithm", "solved", "created", "retrieved", "path_length"]


def run(args: Namespace, service: Service) -> int:
    students, out, (rows, cols) = read_roster(Path(args.roster)), Path(args.out), args.size
    if rows * cols > _MOST_CELLS or len(args.algorithms) > MAX_SEARCHES:
        raise BadInput(f"assign takes up to {_MOST_CELLS:,} cells and {MAX_SEARCHES} algorithms")
    options = replace(search_options(args), seed=args.seed)
    specs = [replace(options, algorithm=usual_name(name)) for name in args.algorithms]
    out.mkdir(parents=True, exist_ok=True)
    check_writable(out)

    folders = distinct_file_names(map(_folder_name, students))
    files, keys = dict[Path, bytes](), list[list[object]]([[*_COLUMNS, "path"]])
    taken, namesakes = set[str](), Counter[str]()
    with ProgressBar("Making mazes") as progress:
        for done, (student, folder) in enumerate(zip(students, folders, strict=True)):
            progress(done, len(students))
            # From who they are and not from their line, so that a changed roster keeps their mazes.
            who = student.id or student.name
            namesakes[who] += 1
            for number in range(1, args.count + 1):
                source = f"{args.seed} {who} {namesakes[who]} {number}"
                maze = _new_maze(service.client, args.size, source, taken)
                file = f"students/{folder}/maze-{number}.txt"
                files[out / file] = write_maze(maze).data
                searches = from_steps_received(unrecorded_run(service.client, maze, specs))
                keys += [[*student, file, *_answers(search)] for search in searches]
    for path in files:
        path.parent.mkdir(parents=True, exist_ok=True)
    write_together(files | {out / "keys.csv": csv_bytes(keys)})
    shown = printable(str(out))
    print(f"{counted(args.count, 'maze')} each for {counted(len(students), 'student')}.")
    print(f"Hand out the folders in {shown}/students, and keep {shown}/keys.csv.")
    return 0


def _folder_name(student: Student) -> str:
    return student.name + f" ({student.id})" * (student.id not in ("", student.name))


def _new_maze(client: Client, size: tuple[int, int], source: str, taken: set[str]) -> Maze:
    for attempt in range(_TRIES):
        digest = hashlib.sha256(f"{source} {attempt}".encode(errors="replace")).digest()
        maze, _ = client.generate(Recipe(*size, loops=_LOOPS, seed=int.from_bytes(digest[:8])))
        if maze.id not in taken:
            taken.add(maze.id)
            return maze
    raise BadInput("there are too few mazes of this size to go round; give a larger --size")


def _answers(search: Finished) -> list[object]:
    outcome = search.outcome
    path = " ".join(named(search.maze.cell_at(index)) for index in search.path)
    counts = outcome.created, outcome.retrieved, outcome.path_length
    return [search.spec.algorithm, outcome.solved, *counts, path]
