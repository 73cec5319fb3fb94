"""PNG files as arrays, through pypng. Its loops over every byte are replaced by NumPy's."""

import io
import warnings
import zlib
from dataclasses import dataclass
from typing import Any

import numpy as np
import png
from numpy.typing import NDArray

from trodden.errors import TroddenError
from trodden.formats import limits

_SUB, _UP, _PAETH = 1, 2, 4


@dataclass(frozen=True)
class Image:
    samples: NDArray[np.uint8] | NDArray[np.uint16]  # [H, W, planes]
    bit_depth: int
    has_alpha: bool
    palette: list[tuple[int, ...]] | None
    transparent: tuple[int, ...] | None


class _Reader(png.Reader):  # type: ignore[misc]
    def undo_filter(self, filter_type: int, scanline: bytearray, previous: Any) -> Any:
        stride = max(1, int(self.psize))
        row = np.frombuffer(scanline, dtype=np.uint8).reshape(-1, stride)
        above = np.frombuffer(previous or bytes(len(scanline)), dtype=np.uint8).reshape(-1, stride)
        if filter_type == _SUB:
            np.cumsum(row, axis=0, dtype=np.uint8, out=row)
        elif filter_type == _UP:
            row += above
        elif filter_type == _PAETH:
            # Where nothing is added and the row above is flat, a pixel repeats its neighbour.
            changes = row != 0
            changes[1:] |= above[1:] != above[:-1]
            changes[0] = True
            kept = np.unique(np.flatnonzero(changes) // stride)
            short = super().undo_filter(_PAETH, bytearray(row[kept]), bytearray(above[kept]))
            pixels = np.frombuffer(short, dtype=np.uint8).reshape(-1, stride)
            row[:] = np.repeat(pixels, np.diff(kept, append=len(row)), axis=0)
        else:
            return super().undo_filter(filter_type, scanline, previous)
        return scanline

    def _bytes_to_values(self, row: bytearray, width: int | None = None) -> Any:
        if self.bitdepth >= 8:
            return super()._bytes_to_values(row, width)
        shifts = np.arange(8 - self.bitdepth, -1, -self.bitdepth, dtype=np.uint8)
        values = (np.frombuffer(row, dtype=np.uint8)[:, None] >> shifts) & (2**self.bitdepth - 1)
        return bytearray(values.ravel()[: width or self.width])


def read_png(data: bytes, name: str) -> Image:
    limits.check_file_size(len(data), name)
    try:
        with warnings.catch_warnings(action="ignore"):
            _check_size(data, name)
            width, height, rows, info = _Reader(bytes=data).read()
            kind = np.uint16 if info["bitdepth"] == 16 else np.uint8
            samples: Any = np.empty((height, width * info["planes"]), dtype=kind)
            for index, row in zip(range(height), rows, strict=True):
                samples[index] = np.frombuffer(row, dtype=kind)
    except TroddenError:
        raise
    except (png.Error, zlib.error) as error:
        raise TroddenError(f"{name}: is a damaged PNG: {' '.join(map(str, error.args))}") from None
    except (EOFError, ValueError, IndexError, AttributeError):
        raise TroddenError(f"{name}: is a damaged PNG: it does not match its header") from None
    return Image(
        samples.reshape(height, width, -1),
        info["bitdepth"],
        info["alpha"],
        info.get("palette") if info["planes"] == 1 and not info["greyscale"] else None,
        info.get("transparent"),
    )


def _check_size(data: bytes, name: str) -> None:
    """Refuse too many pixels, and data that would unpack to more than the header promises."""
    reader = png.Reader(bytes=data)
    reader.preamble()
    limits.check_map_size(reader.width, reader.height, name)
    if not reader.width * reader.height or (reader.colormap and not reader.plte):
        raise ValueError
    room = (reader.row_bytes + 8) * reader.height + 64  # interlacing adds a little to each row
    inflater = zlib.decompressobj()
    for kind, packed in reader.chunks():
        while kind == b"IDAT" and packed and not inflater.eof:
            room -= len(inflater.decompress(packed, 1 << 20))
            packed = inflater.unconsumed_tail
            if room < 0:
                raise ValueError


def write_png(colours: NDArray[np.uint8]) -> bytes:
    """An image from red, green and blue [H, W, 3]."""
    height, width, _ = colours.shape
    file = io.BytesIO()
    png.Writer(width, height, greyscale=False).write_packed(file, map(bytes, colours))
    return file.getvalue()


def write_code_png(classes: NDArray[np.int16]) -> bytes:
    """An image of class codes, transparent where they are −1."""
    height, width = classes.shape
    file = io.BytesIO()
    writer = png.Writer(width, height, greyscale=True, bitdepth=16, transparent=0xFFFF)
    writer.write_packed(file, map(bytes, classes.astype(">i2").view(np.uint8)))
    return file.getvalue()
