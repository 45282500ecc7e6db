"""Every colour type and depth of PNG. The files are written byte by byte, since Pillow cannot write all."""

import struct
import zlib

import numpy as np
import pytest

from game.gfx.png import read_png

GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
CHANNELS = {GREY: 1, RGB: 3, PALETTE: 1, GREY_ALPHA: 2, RGBA: 4}
OPAQUE = [*((GREY, depth) for depth in (1, 2, 4, 8, 16)), (RGB, 8), (RGB, 16)]


def read(folder, colour_type, depth, values, **chunks):
    """Writes one row, in which all channels of a pixel have the same value. Returns its RGBA as read."""
    bits = "".join(f"{value:0{depth}b}" * CHANNELS[colour_type] for value in values)
    row = np.packbits([int(bit) for bit in bits]).tobytes()
    header = struct.pack(">IIBBBBB", len(values), 1, depth, colour_type, 0, 0, 0)
    data = b"\x89PNG\r\n\x1a\n"
    for name, body in {"IHDR": header, **chunks, "IDAT": zlib.compress(b"\0" + row), "IEND": b""}.items():
        named = name.encode() + body
        data += struct.pack(">I", len(body)) + named + struct.pack(">I", zlib.crc32(named))
    (folder / "a.png").write_bytes(data)
    return np.asarray(read_png(folder / "a.png"))[0]


@pytest.mark.parametrize(("colour_type", "depth"), [*OPAQUE, (4, 8), (4, 16), (6, 8), (6, 16)])
def test_samples_of_any_depth_are_scaled_to_eight_bits(tmp_path, colour_type, depth):
    most = 2**depth - 1
    values = [0, most // 3, most]
    levels = [round(255 * value / most) for value in values]
    expected = [[*[level] * 3, level if colour_type in (GREY_ALPHA, RGBA) else 255] for level in levels]
    assert read(tmp_path, colour_type, depth, values).tolist() == expected


@pytest.mark.parametrize("is_white", [False, True])
@pytest.mark.parametrize(("colour_type", "depth"), OPAQUE)
def test_the_transparent_colour_is_clear_and_its_nearest_neighbour_is_not(
    tmp_path, colour_type, depth, is_white
):
    clear = 2**depth - 1 if is_white else 0
    key = struct.pack(">H", clear) * CHANNELS[colour_type]
    assert read(tmp_path, colour_type, depth, [clear, clear ^ 1], tRNS=key)[:, 3].tolist() == [0, 255]


@pytest.mark.parametrize("depth", [1, 2, 4, 8])
def test_a_palette_gives_colours_and_opacities(tmp_path, depth):
    pixels = read(tmp_path, PALETTE, depth, [1, 0], PLTE=bytes([1, 2, 3, 4, 5, 6]), tRNS=bytes([90]))
    assert pixels.tolist() == [[4, 5, 6, 255], [1, 2, 3, 90]]
