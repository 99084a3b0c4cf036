"""`mazetrace convert`"""

from argparse import Namespace

from mazetrace.cli.output import check_is_no_input, put_out
from mazetrace.cli.searching import maze_named
from mazetrace.cli.service import Service
from mazetrace.client.student_search_arguments import file_named


def run(args: Namespace, service: Service) -> int:
    if not args.force:
        check_is_no_input(args.output, file_named(args.maze))
    put_out(maze_named(args.maze, args, service), args.output, args.to)
    return 0
