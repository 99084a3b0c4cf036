"""Reading a picture of a maze, or saying why it cannot be read. docs/pictures.md has the rules."""

from mazetrace.errors import BadInput
from mazetrace.formats.draft import Draft, Placement
from mazetrace.formats.pictures import native_png
from mazetrace.formats.pictures.candidate import Candidate
from mazetrace.formats.pictures.colours import Inks, sort_colours
from mazetrace.formats.pictures.decoding import (
    ONE_COLOUR,
    Picture,
    has_more_frames,
    open_image,
    picture_of,
)
from mazetrace.formats.pictures.drafting import draft_of
from mazetrace.formats.pictures.lattice import lies_on_a_lattice, usual_widths
from mazetrace.formats.pictures.pixels import read_pixels, read_robot_map
from mazetrace.formats.pictures.readings import best_reading, pixel_reading
from mazetrace.formats.pictures.refusal import refusal, shape_of
from mazetrace.formats.source import Source
from mazetrace.system.arrays import EVERYWHERE


def read(source: Source) -> Draft:
    options = source.options
    image = open_image(source.data)
    is_as_drawn = options.format != "pixels" and not options.invert
    if is_as_drawn and (draft := native_png.read(image, source.data)):
        return draft
    picture = picture_of(image, source.data)
    if has_more_frames(image):
        source.assume("the first frame shows the maze")
    del image  # It can be hundreds of megabytes.

    inks = sort_colours(picture, EVERYWHERE, light_walls=options.invert)
    if inks is None:
        raise BadInput(ONE_COLOUR)
    draft = None if options.invert else read_robot_map(picture, source)
    if draft is None and options.format == "pixels":
        draft = read_pixels(inks, source)
    if draft is None:
        reading = _on_a_lattice(picture, source) or _pixel_by_pixel(inks, source)
        return draft_of(reading, source)
    height, width = picture.codes.shape
    draft.placement = Placement(source.data, 0, 0, width, height)
    return draft


def _on_a_lattice(picture: Picture, source: Source) -> Candidate | None:
    if source.options.invert:
        return best_reading(picture, light_walls=[True])
    if source.options.format == "image":
        # This settles a doubt for dark blocks. Light thin lines are walls beyond doubt.
        light = best_reading(picture, light_walls=[True])
        if light is None or light.grid.style == "blocks":
            return best_reading(picture, light_walls=[False])
    return best_reading(picture, light_walls=[False, True])


def _pixel_by_pixel(inks: Inks, source: Source) -> Candidate:
    """Read, as a last resort, a sharp picture whose walls or corridors are a pixel or two wide."""
    height, width = inks.wall.shape
    reading = pixel_reading(inks, (slice(0, height), slice(0, width)))
    if not inks.is_sharp(reading.pixels) or reading.wall.all():
        raise refusal(inks)
    thinner, thicker = sorted(usual_widths(reading.wall))
    is_small = max(reading.wall.shape) <= 64
    is_fine = thinner <= 2 and (thicker <= 4 or reading.has_outer_wall or is_small)
    if not is_fine or shape_of(inks):
        raise refusal(inks)
    if thicker > 4 and lies_on_a_lattice(reading.wall):  # It has rooms, but they were in doubt.
        raise refusal(inks)
    if thicker > 2:
        source.assume("each pixel is a cell, since the walls lie on no coarser grid")
    return reading
