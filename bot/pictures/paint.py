"""The colours and font of every picture, and the way from a smooth sketch to a small PNG."""

from functools import cache
from importlib.resources import files
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

Colour = tuple[int, int, int]

TRAY = (250, 196, 40)
RIM = (214, 146, 12)
CREAM = (255, 248, 228)
SHADE = (224, 204, 160)
INK = (36, 34, 52)
RED = (176, 16, 32)
BLUE = (20, 66, 150)
FADED = (253, 222, 134)
FADED_INK = (160, 116, 28)

# Pillow draws shapes with jagged edges, so they are sketched this many times too large and then reduced.
ZOOM = 3

# The colours that meet at an edge, and so need shades between them.
_EDGES = (
    (CREAM, INK), (CREAM, RED), (CREAM, BLUE), (CREAM, SHADE), (CREAM, TRAY), (CREAM, RIM), (SHADE, RIM),
    (TRAY, RIM), (TRAY, RED), (TRAY, BLUE), (TRAY, FADED), (FADED, FADED_INK),
)  # fmt: skip
_STEPS = 4
_SOLID = list(
    dict.fromkeys(
        tuple(a + (b - a) * step // _STEPS for a, b in zip(*edge, strict=True))
        for edge in _EDGES
        for step in range(_STEPS + 1)
    )
)
# After the solid colours comes the rim's at rising opacity, for outlines that suit any background.
CLEAR = len(_SOLID)
_PALETTE = bytes(channel for colour in _SOLID + [RIM] * _STEPS for channel in colour)
_OPACITY = bytes([255] * CLEAR + [255 * step // _STEPS for step in range(_STEPS)])


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    """The font for a sketch, at a size in pixels of the finished picture."""
    data = (files("bot.pictures") / "font" / "Mplus2-ExtraBold-Latin.otf").read_bytes()
    return ImageFont.truetype(BytesIO(data), size * ZOOM, layout_engine=ImageFont.Layout.BASIC)


class Sketch:
    """A drawing with smooth edges. Measures are in pixels of the finished picture."""

    def __init__(self, width: int, height: int, background: Colour) -> None:
        self._image = Image.new("RGB", (width * ZOOM, height * ZOOM), background)
        self._draw = ImageDraw.Draw(self._image)

    def box(self, bounds: tuple[float, float, float, float], radius: float, colour: Colour) -> None:
        left, top, right, bottom = (round(edge * ZOOM) for edge in bounds)
        self._draw.rounded_rectangle((left, top, right - 1, bottom - 1), round(radius * ZOOM), colour)

    def disc(self, x: float, y: float, radius: float, colour: Colour) -> None:
        self.box((x - radius, y - radius, x + radius, y + radius), radius, colour)

    def polygon(self, corners: list[complex], colour: Colour) -> None:
        self._draw.polygon([(corner.real * ZOOM, corner.imag * ZOOM) for corner in corners], colour)

    def text(self, x: float, y: float, text: str, size: int, colour: Colour) -> None:
        """Write text with its capitals and digits centred on a point."""
        height = -font(size).getbbox("H", anchor="ls")[1]
        self._draw.text((x * ZOOM, y * ZOOM + height / 2), text, colour, font(size), anchor="ms")

    def finished(self) -> Image.Image:
        palette = Image.new("P", (1, 1))
        palette.putpalette(_PALETTE[: 3 * CLEAR])
        return self._image.reduce(ZOOM).quantize(palette=palette, dither=Image.Dither.NONE)


def round_corners(picture: Image.Image, radius: int) -> Image.Image:
    """Make the corners transparent. The picture's edge must have the colour of the rim."""
    outline = Image.new("L", (picture.width * ZOOM, picture.height * ZOOM))
    bounds = (0, 0, outline.width - 1, outline.height - 1)
    ImageDraw.Draw(outline).rounded_rectangle(bounds, radius * ZOOM, _STEPS)
    opacity = outline.reduce(ZOOM)
    fringe = Image.frombytes("P", picture.size, opacity.point(lambda step: CLEAR + step).tobytes())
    return Image.composite(fringe, picture, opacity.point(lambda step: 255 * (step < _STEPS)))


def png(picture: Image.Image) -> bytes:
    picture.putpalette(_PALETTE)
    file = BytesIO()
    picture.save(file, "PNG", transparency=_OPACITY, compress_level=3)
    return file.getvalue()
