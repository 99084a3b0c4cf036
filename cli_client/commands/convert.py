"""`mazetrace convert`"""

from argparse import Namespace

from cli_client.output import check_is_no_input, put_out
from cli_client.searching import maze_named
from cli_client.service import Service
from shared.cli.own_search_arguments import file_named


def run(args: Namespace, service: Service) -> int:
    if not args.force:
        check_is_no_input(args.output, file_named(args.maze))
    put_out(maze_named(args.maze, args, service), args.output, args.to)
    return 0
