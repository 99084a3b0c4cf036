"""`mazetrace render`"""

from argparse import Namespace
from pathlib import Path

from cli_client.progress import ProgressBar
from cli_client.searching import started_run, with_own_open_lists
from cli_client.service import Service
from shared.render import export
from shared.render.palette import PALETTES
from shared.render.svg import check_fits_svg
from shared.system.disk import write_atomically


def run(args: Namespace, service: Service) -> int:
    target, colours = Path(args.output), PALETTES[args.theme]
    kind = export.kind_of(target)
    with (
        started_run(service, args, with_own_open_lists(args.algorithms, args)) as started,
        ProgressBar("Searching") as bar,
    ):
        if kind == "svg":
            check_fits_svg(started.maze)
        mirror = service.client.fetch_run(started.maze, started.state, bar)

    if kind == "gif":
        with ProgressBar("Drawing") as bar:
            data = export.animation(mirror, colours, args.delay, bar, args.pixels, args.step)
    else:
        step = mirror.state.length if args.step is None else args.step
        data = export.still(export.named_frames(mirror, step), kind, colours, args.pixels)
    write_atomically(target, data)
    started.warn_if_a_guess_hid_the_path(search.outcome for search in mirror.state.searches)
    return 0
