"""`mazetrace watch`"""

import sys
from argparse import Namespace

from cli_client import results
from cli_client.service import Service
from cli_client.terminal import follow_to_end, print_picture
from shared.client.subscriber import Subscriber
from shared.protocol import messages as m
from shared.render.run_frames import frames_at


def run(args: Namespace, service: Service) -> int:
    service.insist_on_shared("watch")
    subscriber = Subscriber(service.client)
    number = _newest_run(subscriber) if args.run is None else args.run
    mirror = subscriber.follow(service.client.ask(m.GetRun(number), m.RunState))
    print(f"Watching run {number}.", file=sys.stderr)
    follow_to_end(subscriber, animate=not args.json)

    searches = results.from_steps_received(mirror)
    if len(searches) > 1:
        results.print_comparison(service.client, searches, as_json=args.json)
    elif args.json:
        results.print_json(searches[0].as_json())
    else:
        print_picture(frames_at(mirror, mirror.position)[0])
        print(searches[0].summary())
    return results.exit_status(searches)


def _newest_run(subscriber: Subscriber) -> int:
    if runs := subscriber.client.list_runs():
        return runs[-1].run
    print("Waiting for a run to start.", file=sys.stderr)
    while subscriber.status is None or not subscriber.status.all_runs:
        subscriber.pump(0.5)
    return subscriber.status.all_runs[-1].run
