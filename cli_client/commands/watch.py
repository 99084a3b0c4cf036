"""`mazetrace watch`"""

import sys
from argparse import Namespace
from functools import partial

from cli_client import results
from cli_client.service import Service
from cli_client.terminal import follow_to_end, print_picture
from shared.client.watcher import Watcher
from shared.render.captions import caption
from shared.render.run_frames import frames_at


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
