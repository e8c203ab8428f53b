"""Draws the Windows icon: a white roof's edge against the sky, and a red glider. Needs Pillow."""

from pathlib import Path

from PIL import Image, ImageDraw

OUTPUT = Path(__file__).resolve().parent.parent / "icon/parapet.ico"
# Each shape is on a grid of 16, so that it stays sharp at the smallest size.
GRID, SCALE = 16, 64
SKY, WHITE, SHADE, RED = "#1c5fb8", "#f7f8fa", "#b9cbe6", "#f03a17"
SHAPES: list[tuple[str, list[tuple[float, float]]]] = [
    (WHITE, [(0, 9), (7, 9), (7, 16), (0, 16)]),
    (SHADE, [(7, 9), (9, 10), (9, 16), (7, 16)]),
    (SHADE, [(0, 11), (7, 11), (7, 12), (0, 12)]),
    (WHITE, [(12, 13), (16, 13), (16, 16), (12, 16)]),
    (RED, [(3, 4), (14.5, 2), (9.5, 9), (8.5, 5.5)]),
]


def main() -> None:
    side = GRID * SCALE
    picture, outline = Image.new("RGB", (side, side), SKY), Image.new("L", (side, side))
    for colour, corners in SHAPES:
        ImageDraw.Draw(picture).polygon([(x * SCALE, y * SCALE) for x, y in corners], colour)
    ImageDraw.Draw(outline).rounded_rectangle((0, 0, side - 1, side - 1), 2.5 * SCALE, 255)
    picture.putalpha(outline)
    picture.save(OUTPUT, sizes=[(size, size) for size in (16, 24, 32, 48, 64, 256)])


if __name__ == "__main__":
    main()
