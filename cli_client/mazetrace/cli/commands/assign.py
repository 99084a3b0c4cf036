"""`mazetrace assign`"""

import secrets
import sys
from argparse import Namespace
from pathlib import Path

import msgspec
from msgspec.structs import replace

from mazetrace.cli.assignment import (
    KEYS,
    Assignment,
    Recipient,
    files_for,
    recipients_in_keys,
    with_newcomers,
)
from mazetrace.cli.progress import ProgressBar
from mazetrace.cli.service import Service
from mazetrace.client.client import Client
from mazetrace.command_line.search_arguments import search_options
from mazetrace.errors import BadInput
from mazetrace.homework.roster import read_roster
from mazetrace.protocol.messages import MAX_SEARCHES
from mazetrace.specs.search import usual_name
from mazetrace.system.results_folder import ResultsFolder, recorded_settings
from mazetrace.wording import counted, printable, quoted

_RECORD = "assignment.json"
_MOST_CELLS = 250_000
_SEED_BITS = 53  # JSON keeps whole numbers of this size exactly.


def run(args: Namespace, service: Service) -> int:
    roster, out, (rows, cols) = read_roster(Path(args.roster)), Path(args.out), args.size
    if rows * cols > _MOST_CELLS or len(args.algorithms) > MAX_SEARCHES:
        raise BadInput(f"assign takes up to {_MOST_CELLS:,} cells and {MAX_SEARCHES} algorithms")
    for line, text, reason in roster.left_out:
        print(f"Left out line {line:,}, {quoted(text)}: {reason}.", file=sys.stderr)

    options = replace(search_options(args), seed=None)
    searches = [replace(options, algorithm=usual_name(name)) for name in args.algorithms]
    assignment, seed = Assignment(args.count, args.size, searches), args.seed
    if seed is None:
        seed = recorded_settings(out / _RECORD).get("--seed", secrets.randbits(_SEED_BITS))
    settings = {"--seed": seed, "--count": args.count, "--size": args.size, "searches": searches}
    folder = ResultsFolder(out, _RECORD, settings, force=args.force)
    earlier = msgspec.convert(folder.kept or [], list[Recipient])
    if (out / KEYS).exists() and not (out / _RECORD).exists():
        earlier = _take_over(folder, assignment, args, service.client)

    recipients = with_newcomers(earlier, roster.students, seed)
    with ProgressBar("Making mazes") as progress:
        folder.write(files_for(recipients, assignment, service.client, progress), recipients)
    made = counted(len(recipients) - len(earlier), "new student" if earlier else "student")
    others = f" The {len(earlier):,} from before keep theirs." if earlier else ""
    print(f"{counted(args.count, 'maze')} each for {made}.{others}")
    shown = printable(str(out))
    print(f"Hand out the folders in {shown}/students.")
    print(f"Keep {shown}/{KEYS} to yourself, and {shown}/{_RECORD}, which has the seed.")
    return 0


def _take_over(
    folder: ResultsFolder, assignment: Assignment, args: Namespace, client: Client
) -> list[Recipient]:
    """The students of a folder with no record, if these settings give exactly its keys."""
    keys = folder.path / KEYS
    earlier = recipients_in_keys(keys, args.seed or 0)  # Version 0.1 had 0 as its default.
    with ProgressBar("Checking the earlier mazes") as progress:
        files = files_for(earlier, assignment, client, progress)
    if files[KEYS] == keys.read_bytes():
        folder.take_as_ours(files)
        return earlier
    if args.force:
        return []
    refusal = BadInput(f"{printable(str(keys))} has other keys than these settings give")
    raise refusal.with_advice(
        "To add students, give the --seed and other options that made it. --force would replace it."
    )
