"""`mazetrace convert`"""

from argparse import Namespace

from cli_client.output import put_out
from cli_client.searching import maze_named
from cli_client.service import Service


def run(args: Namespace, service: Service) -> int:
    put_out(maze_named(args.maze, args, service), args.output, args.to)
    return 0
