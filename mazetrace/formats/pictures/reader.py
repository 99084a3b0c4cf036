"""Reading a picture of a maze, or saying why it cannot be read. docs/pictures.md has the rules."""

from mazetrace.errors import BadInput
from mazetrace.formats.draft import Draft
from mazetrace.formats.pictures import decoding, native_png, robot_map
from mazetrace.formats.pictures.choosing import choose
from mazetrace.formats.pictures.colours import sort_colours
from mazetrace.formats.pictures.drafting import draft_of
from mazetrace.formats.pictures.pixels import read_pixels
from mazetrace.formats.pictures.refusal import refusal
from mazetrace.formats.source import Source
from mazetrace.system.arrays import EVERYWHERE


def read(source: Source) -> Draft:
    options = source.options
    image = decoding.open_image(source.data)
    is_as_drawn = options.format != "pixels" and not options.invert
    if is_as_drawn and (draft := native_png.read(image, source.data)):
        return draft
    if not options.invert and (draft := robot_map.read_picture(image, source)):
        return draft
    picture = decoding.picture_of(image, source.data)
    if decoding.has_more_frames(image):
        source.assume("the first frame shows the maze")
    del image  # It can be hundreds of megabytes.

    if options.format != "pixels" and (maze := choose(picture, options)):
        return draft_of(maze, source)
    inks = sort_colours(picture, EVERYWHERE, light_walls=options.invert)
    if inks is None:
        raise BadInput(decoding.ONE_COLOUR)
    if options.format != "pixels":
        raise refusal(inks)
    return read_pixels(inks, source)
