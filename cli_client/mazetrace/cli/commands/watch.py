"""`mazetrace watch`"""

import sys
from argparse import Namespace
from functools import partial

from mazetrace.cli import results
from mazetrace.cli.service import Service
from mazetrace.cli.terminal import follow_to_end, print_picture
from mazetrace.client.run_frames import frames_at
from mazetrace.client.watcher import Watcher
from mazetrace.render.captions import caption


def run(args: Namespace, service: Service) -> int:
    link = service.shared_link("watch")
    with Watcher(link, args.run, args.retry_seconds, partial(print, file=sys.stderr)) as watcher:
        mirror = watcher.watch(partial(follow_to_end, animate=not args.json))
        searches = results.from_steps_received(mirror)
        frames = frames_at(mirror, mirror.position)
        if frames[0].figures and not args.json:
            for frame in frames:
                print(caption(frame.spec.label, frame))
        elif len(searches) > 1:
            results.print_comparison(watcher.client, searches, as_json=args.json)
        elif args.json:
            results.print_json(searches[0].as_json())
        else:
            print_picture(frames[0])
            print(searches[0].summary())
    return results.exit_status(searches)
