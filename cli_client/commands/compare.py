"""`mazetrace compare`"""

from argparse import Namespace

from cli_client import results
from cli_client.searching import collect_results, started_run, with_own_open_lists
from cli_client.service import Service


def run(args: Namespace, service: Service) -> int:
    with started_run(service, args, with_own_open_lists(args.algorithms, args)) as (maze, state):
        searches = collect_results(service.client, maze, state)
    results.print_comparison(service.client, searches, as_json=args.json)
    return results.exit_status(searches)
