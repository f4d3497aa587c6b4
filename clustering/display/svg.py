"""The map as SVG: a tile for a page to wrap in a link, or the whole picture."""

import re
from html import escape
from typing import Any

from clustering.display.tree import counted
from clustering.display.treemap import Map, Tile

WIDTH, HEIGHT = 960, 600
FONTS = "Inter, 'Segoe UI', Roboto, Helvetica, Arial, sans-serif"
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Svg(str):
    """An SVG file's text, which a notebook shows as a picture."""

    def _repr_svg_(self) -> str:
        return str(self)


def as_content(text: str) -> str:
    return escape(NOT_XML.sub("", text))


def tile_markup(tile: Tile[Any], noun: str) -> str:
    x, y, width, height = tile.box
    label_font = f'font-size="{tile.size}" font-weight="{400 if tile.nested else 500}"'
    count_font = 'font-size="11"'
    lines = (
        f'<text x="{tile.middle:.1f}" y="{line.y:.1f}" fill="currentColor" text-anchor="middle" '
        f'unicode-bidi="plaintext" {count_font if line.is_count else label_font}>'
        f"{as_content(line.text)}</text> "
        for line in tile.lines
    )
    return (
        f"<title>{as_content(tile.folder.label)}: {counted(tile.folder.count, noun)}</title>\n"
        f'<rect x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}" '
        f'rx="{4 if tile.nested else 6}" fill="{tile.colour}" fill-opacity="0.24"/>\n{"".join(lines)}'
    )


def picture(drawn: Map[Any], title: str, noun: str) -> Svg:
    """It has its own background, so it reads alike wherever it is shown. `noun` is what a folder holds."""
    tiles = "".join(f"<g>{tile_markup(tile, noun)}</g>\n" for tile in drawn.tiles)
    return Svg(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{drawn.width}" height="{drawn.height}" '
        f'viewBox="0 0 {drawn.width} {drawn.height}" color="#19211f" font-family="{FONTS}">\n'
        f'<title>{as_content(title)}</title>\n<rect width="100%" height="100%" fill="#fff"/>\n{tiles}</svg>\n'
    )
