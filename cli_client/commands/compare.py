"""`mazetrace compare`"""

from argparse import Namespace

from cli_client import results
from cli_client.searching import collect_results, started_run
from cli_client.service import Service


def run(args: Namespace, service: Service) -> int:
    with started_run(service, args, args.algorithms) as (maze, state):
        searches = collect_results(service.client, maze, state)
    if args.json:
        results.print_json([search.as_json() for search in searches])
    else:
        print(results.comparison(searches))
    return results.exit_status(searches)
