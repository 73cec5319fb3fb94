"""Maps from PNG images of class codes, palette entries or flat colours, and their world files."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from trodden.errors import TroddenError
from trodden.formats import limits
from trodden.formats.numbers import read_numbers
from trodden.formats.pixels import Image, read_png
from trodden.formats.raster import Raster, code_name, number_values, placed, without
from trodden.formats.text import decode
from trodden.worlds.terrain_map import TerrainMap

Pair = tuple[float, float]


def parse_png(data: bytes, name: str, world: tuple[bytes, str] | None = None) -> Raster:
    """Transparent pixels are blocked. Without a world file the units are pixels, y down."""
    image = read_png(data, name)
    indices, values = number_values(_packed(image), name)
    pixels = [_unpacked(value, image) for value in values]
    if image.palette and max(values) >= len(image.palette):
        raise TroddenError(f"{name}: is a damaged PNG: a pixel lies outside its palette")
    absent = [_is_clear(pixel, image) for pixel in pixels]
    classes = without(indices, absent, name)
    pixels = [pixel for pixel, clear in zip(pixels, absent, strict=True) if not clear]
    limits.check(len(pixels), limits.CLASSES, "classes", name)

    shades = [_shade(pixel, image) for pixel in pixels]
    colours = tuple("#" + bytes(shade).hex() for shade in shades)
    codes = tuple(code_name(pixel[0]) for pixel in pixels)
    grey = all(len(set(shade)) == 1 for shade in shades)
    if grey:
        levels = tuple(code_name(shade[0]) for shade in shades)
        ways = [levels, codes, colours] if image.palette else [codes, levels, colours]
    else:
        ways = [colours, codes] if image.palette else [colours]
    ways = [way for way in ways if len(set(way)) == len(way)]
    if not ways:
        raise TroddenError(f"{name}: has smoothed colours; use a flat one for each kind of ground")
    names = ways[0]
    terrain = (
        placed(classes, names, *parse_world(*world), world[1])
        if world
        else TerrainMap(classes, names)
    )
    return Raster(terrain, tuple(ways[1:]), {} if grey else dict(zip(names, colours, strict=True)))


def _packed(image: Image) -> NDArray[Any]:
    """One number a pixel. Opacity is reduced to all or nothing, and clear pixels to zero."""
    samples: NDArray[Any] = image.samples
    planes, size = samples.shape[2], samples.itemsize
    if planes == 1:
        return samples[..., 0]
    if planes == 3:
        samples = np.concatenate([samples, np.zeros_like(samples[..., :1])], axis=2)
    packed = samples.view(f"<u{samples.shape[2] * size}")[..., 0]
    if image.has_alpha:
        clear = samples[..., -1] == 0
        samples[..., -1] = 1
        packed[clear] = 0
    return packed


def _unpacked(value: int, image: Image) -> tuple[int, ...]:
    bits = 8 * image.samples.itemsize
    return tuple(value >> bits * plane & 2**bits - 1 for plane in range(image.samples.shape[2]))


def _is_clear(pixel: tuple[int, ...], image: Image) -> bool:
    if image.palette:
        return image.palette[pixel[0]][3:] == (0,)
    return pixel[-1] == 0 if image.has_alpha else pixel == image.transparent


def _shade(pixel: tuple[int, ...], image: Image) -> tuple[int, ...]:
    """Red, green and blue, from 0 to 255."""
    if image.palette:
        return image.palette[pixel[0]][:3]
    samples = pixel[:3] if len(pixel) > 2 else pixel[:1] * 3
    return tuple(round(sample * 255 / (2**image.bit_depth - 1)) for sample in samples)


def parse_world(data: bytes, name: str) -> tuple[Pair, Pair]:
    """The outer top-left corner of the image, and the size of a pixel along x and y."""
    words = decode(data, name).split(maxsplit=6)
    if len(words) != 6:
        raise TroddenError(f"{name}: a world file holds exactly six numbers, one a line")
    numbers = read_numbers(words, lambda i: f"{name}, number {i + 1}")
    dx, skew_y, skew_x, dy, x, y = numbers.tolist()
    if abs(skew_x) + abs(skew_y) > 1e-9 * abs(dx):
        raise TroddenError(f"{name}: the map is rotated; resample it with north up (gdalwarp does)")
    return (x - dx / 2, y - dy / 2), (dx, dy)  # the file gives the first pixel's centre
