"""From a file's bytes to pixels: upright, opaque, eight bits deep, and within the limit."""

import io
import warnings
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, TiffImagePlugin, UnidentifiedImageError

from mazetrace.errors import BadInput
from mazetrace.limits import MAX_CELLS
from mazetrace.system.arrays import F64, I64, Window

TOO_LARGE = f"the picture is past the limit of {MAX_CELLS:,} pixels"
ONE_COLOUR = "the picture is all one colour, or nearly, so it is not a maze"

_FORMATS = ["PNG", "GIF", "BMP", "JPEG", "TIFF", "WEBP", "PPM"]
_LONGEST_SIDE = 100_000
_PIXELS_AT_ONCE, _SMALL, _PIXELS_SAMPLED = 4_000_000, 1_000_000, 200_000  # These bound the work.
_ALL_LIGHT = 0.8  # The rest of a drawing in light walls may be its marks.
_HALF_CLEAR, _LIGHT, _VIVID = 127, 200, 100  # Of 255. A light colour would not show on white.


class Picture(NamedTuple):
    codes: NDArray[Any]  # For each pixel, a row of `colours`.
    colours: F64  # Red, green and blue, from 0 to 255.
    is_lossy: bool  # Whether compression has disturbed the colours, as JPEG does.

    @property
    def whole(self) -> Window:
        return slice(0, len(self.codes)), slice(0, self.codes.shape[1])

    def codes_at(self, rows: F64 | I64, cols: F64 | I64) -> I64:
        """Return the codes where these rows and columns cross, clipped to the picture's edge."""
        in_rows = self.codes.take(rows.astype(int), 0, mode="clip")
        return in_rows.take(cols.astype(int), 1, mode="clip")

    def counts(self, window: Window) -> I64:
        """Count how often each colour occurs in a sample of the window's pixels."""
        codes = self.codes[window]
        if codes.size > _PIXELS_SAMPLED:  # A regular stride could fall in step with the walls.
            dice = np.random.default_rng(0)
            codes = codes[tuple(dice.integers(side, size=_PIXELS_SAMPLED) for side in codes.shape)]
        return np.bincount(codes.ravel(), minlength=len(self.colours))


def open_image(data: bytes) -> Image.Image:
    """Decode a picture, once the size in its header has been checked."""
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
            if _pixels_claimed(image) > MAX_CELLS:
                raise Image.DecompressionBombError
            _match_clear_colour_to_pixels(image, data)
            ImageOps.exif_transpose(image, in_place=True)
            return image
    except Image.DecompressionBombError:
        raise BadInput(TOO_LARGE) from None
    except MemoryError:
        raise
    except Exception as error:  # Pillow's decoders raise all sorts.
        cause = "its header is" if isinstance(error, UnidentifiedImageError) else "it is"
        raise BadInput(f"the picture cannot be read: {cause} damaged or cut short") from None


def has_more_frames(image: Image.Image) -> bool:
    try:
        return image.format != "MPO" and bool(getattr(image, "is_animated", False))
    except Exception:  # Finding out decodes the next frame, which may be damaged.
        return True


def flatten(image: Image.Image) -> Image.Image:
    """The picture as it would look on a page, in mode L, P or RGB."""
    if image.mode.startswith(("I", "F")):
        image = _eight_bits(image)
    if image.has_transparency_data:
        page = Image.new("RGB", image.size, _page_colour(image))
        for strip in _strips(image):
            layer = image.crop(strip).convert("RGBA")
            page.paste(layer, strip, layer)
        return page
    if image.mode in ("L", "P", "RGB"):
        return image
    return image.convert("L" if image.mode == "1" else "RGB")


def picture_of(image: Image.Image, data: bytes) -> Picture:
    if max(image.size) > _LONGEST_SIDE:
        raise BadInput(f"the picture is past the limit of {_LONGEST_SIDE:,} pixels on a side")
    is_lossy = image.format in ("JPEG", "MPO") or "jpeg" in str(image.info.get("compression"))
    is_lossy |= image.format == "WEBP" and b"VP8L" not in data[:4096]
    flat = flatten(image)
    if flat.getcolors(1) is not None:
        raise BadInput(ONE_COLOUR)
    if flat.mode != "RGB":
        codes, palette = np.asarray(flat), np.zeros(3 * 256)
        # An array of 0 and 1 that was saved as it stood looks all black.
        greys = np.arange(256).repeat(3) * (255 if codes.max() == 1 else 1)
        entries = flat.getpalette() or greys.clip(max=255).tolist()
        palette[: len(entries)] = entries
        return Picture(codes, palette.reshape(-1, 3), is_lossy)
    # Five bits of each of red, green and blue make a code.
    codes = np.empty((flat.height, flat.width), np.uint16)
    for strip in _strips(flat):
        red, green, blue = (np.asarray(band) >> 3 for band in flat.crop(strip).split())
        codes[strip[1] : strip[3]] = (red.astype(np.uint16) << 5 | green) << 5 | blue
    colours = np.arange(1 << 15)
    if codes.size < _SMALL:  # A small picture has far fewer colours to weigh.
        is_used = np.bincount(codes.ravel()) > 0
        colours, codes = np.flatnonzero(is_used), (is_used.cumsum(dtype=np.uint16) - 1).take(codes)
    return Picture(codes, np.column_stack(np.unravel_index(colours, [32] * 3)) * 255 / 31, is_lossy)


def _strips(image: Image.Image) -> list[tuple[int, int, int, int]]:
    """Cut the picture into bands of rows, so that a big one is never copied whole."""
    rows = max(1, _PIXELS_AT_ONCE // image.width)
    tops = range(0, image.height, rows)
    return [(0, top, image.width, min(top + rows, image.height)) for top in tops]


def _pixels_claimed(image: Image.Image) -> int:
    pixels = image.width * image.height
    if isinstance(image, TiffImagePlugin.TiffImageFile):
        # A tile is decoded whole, even where it is larger than the picture.
        tile_width = int(image.tag_v2.get(TiffImagePlugin.TILEWIDTH, 0))
        return max(pixels, tile_width * int(image.tag_v2.get(TiffImagePlugin.TILELENGTH, 0)))
    return pixels


def _match_clear_colour_to_pixels(image: Image.Image, data: bytes) -> None:
    """Pillow cuts a colour PNG's pixels from 16 bits to 8, but not the colour that means clear."""
    clear = image.info.get("transparency")
    if image.format == "PNG" and isinstance(clear, tuple) and data[24:25] == b"\x10":  # The depth.
        image.info["transparency"] = tuple(value >> 8 for value in clear)


def _eight_bits(image: Image.Image) -> Image.Image:
    """Scale deep greys so that the lightest is white, since they seldom use their whole range."""
    values = np.asarray(image)
    lightest = float(values.max(initial=0, where=np.isfinite(values))) or 1.0
    greys = Image.new("L", image.size)
    for strip in _strips(image):
        shares = np.nan_to_num(values[strip[1] : strip[3]]).clip(0, lightest) / lightest
        greys.paste(Image.fromarray(np.rint(255 * shares).astype(np.uint8)), strip)
    if (clear := image.info.get("transparency")) is not None:
        greys.putalpha(Image.fromarray(values != clear))
    return greys


def _page_colour(image: Image.Image) -> str:
    """Choose the page behind a clear background: black for light walls, and otherwise white."""
    sample = np.asarray(image.resize((200, 200), Image.Resampling.NEAREST).convert("RGBA"))
    visible = sample[sample[..., 3] > _HALF_CLEAR][:, :3]
    is_light, is_vivid = visible.min(axis=1) > _LIGHT, np.ptp(visible, axis=1) > _VIVID
    is_all_light = (is_light | is_vivid).all() and is_light.sum() >= _ALL_LIGHT * len(visible)
    return "black" if is_all_light else "white"
