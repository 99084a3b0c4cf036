"""`mazetrace watch`"""

import sys
from argparse import Namespace

from cli_client import results
from cli_client.service import Service
from cli_client.terminal import follow_to_end, print_picture
from shared.client.viewer import Viewer
from shared.protocol import messages as m
from shared.render.frame import Frame


def run(args: Namespace, service: Service) -> int:
    service.insist_on_shared("watch")
    viewer = Viewer(service.client)
    number = _newest_run(viewer) if args.run is None else args.run
    follower = viewer.follow(service.client.ask(m.GetRun(number), m.RunState))
    print(f"Watching run {number}.", file=sys.stderr)
    follow_to_end(viewer, animate=not args.json)

    searches = results.from_steps_received(follower)
    if len(searches) > 1:
        results.print_comparison(searches, as_json=args.json)
    elif args.json:
        results.print_json(searches[0].as_json())
    else:
        print_picture(Frame.at(follower.replays[0], follower.position))
        print(searches[0].summary())
    return results.exit_status(searches)


def _newest_run(viewer: Viewer) -> int:
    if runs := viewer.client.list_runs():
        return runs[-1].run
    print("Waiting for a run to start.", file=sys.stderr)
    while viewer.status is None or not viewer.status.runs:
        viewer.pump(0.5)
    return viewer.status.runs[-1].run
