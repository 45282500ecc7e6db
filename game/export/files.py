"""Writes a film to a .gif, .mp4 or .png file."""

from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pygame
from PIL import Image
from tqdm import tqdm

from game.errors import BadInputError, RunError
from game.export.film import Footage, picture_count, pictures, whole_paths
from game.sim.core.maths import TICK_RATE
from game.storage import replacing

Size = tuple[int, int]

FULL_SIZE, GIF_SIZE = (1280, 720), (960, 540)
GIF_RATE = 25  # A GIF counts hundredths of a second, so 30 and 60 would not play at true speed.
GIF_SECONDS, GIF_BYTES = 30, 5_000_000
_GIF_PIXELS = 200e6  # Pillow holds every frame, at a byte a pixel.
_LEAST_GIF_WIDTH = 320
_COMMON_COLOURS, _RARE_COLOURS = 110, 145  # Together they must fit in the 256 colours of a GIF.
_BT709 = _LIMITED_RANGE = 1  # FFmpeg's numbers for this colour space and this range.


def span_of(count: int, start: float | None, end: float | None) -> range:
    """Returns the frames from `start` to `end` seconds, in a film of `count` frames."""
    last = count if end is None else min(round(end * TICK_RATE), count)
    span = range(round((start or 0) * TICK_RATE), last)
    if not span:
        raise BadInputError(
            f"there is nothing to show in that range: the scene lasts {count / TICK_RATE:.2f} s"
        )
    return span


def check_request(path: Path, frames: int, size: Size | None = None) -> None:
    suffix = path.suffix.lower()
    if suffix not in _WRITERS:
        raise BadInputError(f"{path}: the output should end in .gif, .mp4 or .png")
    if suffix == ".gif" and frames > GIF_SECONDS * TICK_RATE:
        raise BadInputError(
            f"{path}: {frames / TICK_RATE:.1f} s is too long for a GIF (at most {GIF_SECONDS} s). "
            "Choose a range with --from and --to, or write an .mp4"
        )
    if suffix == ".mp4" and size and (size[0] % 2 or size[1] % 2):
        even = "x".join(str(side + side % 2) for side in size)
        raise BadInputError(f"{path}: H.264 video needs an even width and height, such as {even}")
    if suffix == ".mp4" and find_spec("av") is None:
        raise RunError('writing .mp4 needs PyAV: pip install av (the extra "video")')


def export(film: Footage, span: range, path: Path, size: Size | None = None) -> str:
    """Writes the file atomically. Returns a note for the user if the picture had to shrink, or else ""."""
    check_request(path, len(span), size)
    suffix = path.suffix.lower()
    wanted = size or (GIF_SIZE if suffix == ".gif" else FULL_SIZE)
    with replacing(path) as scratch:
        written = _WRITERS[suffix](film, span, scratch, wanted)
    if written == wanted:
        return ""
    return (
        "shrunk from {}x{} to {}x{} to stay within a GIF's limits. ".format(*wanted, *written)
        + "For the full size, choose a shorter range or write an .mp4"
    )


def as_image(surface: pygame.Surface) -> Image.Image:
    return Image.frombytes("RGB", surface.size, surface.get_buffer().raw, "raw", "BGRX")


def _shown(film: Footage, span: range, rate: int, size: Size) -> Iterable[pygame.Surface]:
    frames = pictures(film, span, rate, size)
    return tqdm(
        frames, "rendering", picture_count(span, rate), leave=False, unit="frame", delay=0.5, mininterval=0.3
    )


def _write_png(film: Footage, span: range, path: Path, size: Size) -> Size:
    as_image(whole_paths(film, span, size)).save(path, "PNG")
    return size


def _palette(film: Footage, span: range) -> Image.Image:
    """Returns one palette for all frames, so that nothing flickers. Over half of it goes to rare colours."""
    samples = [
        np.array(surface.get_view("2")).ravel()
        for surface in pictures(film, span, 16 * TICK_RATE / len(span), GIF_SIZE)
    ]
    colours, counts = np.unique(np.concatenate(samples) & 0xFFFFFF, return_counts=True)
    rgb = colours.astype(">u4").view(np.uint8).reshape(-1, 4)[:, 1:]
    commonest = rgb[np.argsort(-counts)[:_COMMON_COLOURS]].ravel().tolist()
    every_colour = Image.fromarray(np.ascontiguousarray(rgb[None]))
    spread = every_colour.quantize(_RARE_COLOURS, Image.Quantize.MAXCOVERAGE)
    palette = Image.new("P", (1, 1))
    palette.putpalette(commonest + (spread.getpalette() or [])[: 3 * _RARE_COLOURS])
    return palette


def _write_gif(film: Footage, span: range, path: Path, wanted: Size) -> Size:
    palette, (width, height) = _palette(film, span), wanted
    scale = min((_GIF_PIXELS / picture_count(span, GIF_RATE) / (width * height)) ** 0.5, 1.0)
    while True:
        size = (round(width * scale), round(height * scale))
        # A small GIF is drawn larger and scaled down, or its text would not fit.
        larger = min(max(scale, GIF_SIZE[0] / width, GIF_SIZE[1] / height), 1.0)
        frames = (
            as_image(surface)
            .resize(size, Image.Resampling.BOX)
            .quantize(palette=palette, dither=Image.Dither.NONE)
            for surface in _shown(film, span, GIF_RATE, (round(width * larger), round(height * larger)))
        )
        next(frames).save(path, "GIF", save_all=True, append_images=frames, duration=1000 // GIF_RATE, loop=0)
        if (excess := path.stat().st_size / GIF_BYTES) < 1:
            return size
        scale *= 0.95 / excess**0.62  # The file's size falls more slowly than the picture's area.
        if width * scale < _LEAST_GIF_WIDTH:
            raise BadInputError(
                "this is too busy for a 5 MB GIF. Choose a range with --from and --to, or write an .mp4"
            )


def _write_mp4(film: Footage, span: range, path: Path, size: Size) -> Size:
    import av

    try:
        with av.open(str(path), "w", format="mp4", options={"movflags": "+faststart"}) as video:
            stream = video.add_stream("libx264", rate=TICK_RATE, options={"crf": "20", "preset": "veryfast"})
            stream.width, stream.height = size
            stream.pix_fmt = "yuv420p"
            # Without these tags, a video player guesses the colour space, and at this size it guesses wrong.
            codec = stream.codec_context
            codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
            codec.color_range = _LIMITED_RANGE
            for surface in _shown(film, span, TICK_RATE, size):
                pixels = np.frombuffer(surface.get_buffer().raw, np.uint8).reshape(size[1], size[0], 4)
                frame = av.VideoFrame.from_ndarray(pixels, format="bgra").reformat(
                    format="yuv420p", dst_colorspace="ITU709", dst_color_range="MPEG"
                )
                video.mux(stream.encode(frame))
            video.mux(stream.encode())
    except av.FFmpegError as error:
        raise OSError(error.errno, error.strerror) from error
    return size


_WRITERS = {".gif": _write_gif, ".mp4": _write_mp4, ".png": _write_png}
