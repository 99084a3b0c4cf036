"""`mazetrace watch`: follow a run on a shared service, step by step."""

import sys
from functools import partial

from mazetrace.cli.service import Service
from mazetrace.cli.shared_options import CommandOptions, json_flag
from mazetrace.command_line.declaring import option, optional_argument
from mazetrace.command_line.options import number


class Options(CommandOptions):
    needs_service = False

    run: int | None = optional_argument(
        "RUN", number(int, 0, 2**53), "the run's number (default: the newest, or the first to come)"
    )
    retry_seconds: float = option(
        "N",
        number(float, 0, 86_400),
        "how long to try again when the connection is lost (default: %(default)g)",
        default=20.0,
    )
    json: bool = json_flag("the result, at the end,")


def run(options: Options, service: Service) -> int:
    from mazetrace.cli import results
    from mazetrace.cli.terminal import follow_to_end, print_picture
    from mazetrace.client.run_frames import frames_at
    from mazetrace.client.watcher import Watcher
    from mazetrace.render.captions import caption

    link = service.shared_link("watch")
    with Watcher(
        link, options.run, options.retry_seconds, partial(print, file=sys.stderr)
    ) as watcher:
        mirror = watcher.watch(partial(follow_to_end, animate=not options.json))
        searches = results.from_steps_received(mirror)
        frames = frames_at(mirror, mirror.position)
        if frames[0].figures and not options.json:
            for frame in frames:
                print(caption(frame.spec.label, frame))
        elif len(searches) > 1:
            results.print_comparison(watcher.client, searches, as_json=options.json)
        elif options.json:
            results.print_json(searches[0].as_json())
        else:
            print_picture(frames[0])
            print(searches[0].summary())
    return results.exit_status(searches)
