"""`mazetrace compare`"""

from argparse import Namespace

from mazetrace.cli import results
from mazetrace.cli.searching import collect_results, started_run, with_student_open_lists
from mazetrace.cli.service import Service


def run(args: Namespace, service: Service) -> int:
    with started_run(service, args, with_student_open_lists(args.algorithms, args)) as started:
        searches = collect_results(service.client, started.maze, started.state)
    results.print_comparison(service.client, searches, as_json=args.json)
    started.warn_if_a_guess_hid_the_path(search.outcome for search in searches)
    return results.exit_status(searches)
