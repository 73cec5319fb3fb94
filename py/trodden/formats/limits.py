"""How much the readers accept. Each limit is checked before the memory it guards is taken."""

from trodden.errors import TroddenError

FILE_BYTES = 256_000_000
MAP_CELLS = 64_000_000  # pixels of an image, or cells of a grid, before coarsening
MAP_SIDE = 100_000
CLASSES = 256
LEGEND_ROWS = 25_600
TRACK_POINTS = 5_000_000
COLUMNS = 1_000
LINE_CHARACTERS = 100_000  # in a table
NESTING = 64


def check(amount: int, limit: int, what: str, name: str) -> None:
    if amount > limit:
        raise TroddenError(f"{name}: has more {what} than the limit of {limit:,}")


def check_file_size(size: int, name: str) -> None:
    if size > FILE_BYTES:
        raise TroddenError(f"{name}: is larger than the limit of {FILE_BYTES // 10**6} MB")


def check_map_size(width: int, height: int, name: str) -> None:
    if width * height > MAP_CELLS:
        raise TroddenError(
            f"{name}: {width:,} by {height:,} cells is more than the limit of {MAP_CELLS:,}; "
            "crop or coarsen the map"
        )
    check(max(width, height), MAP_SIDE, "cells along one side", name)
