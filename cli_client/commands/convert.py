"""`mazetrace convert`"""

from argparse import Namespace

from cli_client.output import put_out
from cli_client.service import Service
from shared.maze_argument import load_maze_argument


def run(args: Namespace, service: Service) -> int:
    put_out(load_maze_argument(args.maze, args), args.output, args.to)
    return 0
