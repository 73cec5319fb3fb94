"""Maps and legends as people save them give the clean map, or a message with the cause."""

import io
import re
import struct
import zlib

import numpy as np
import png
import pytest

from public_data import public_file
from trodden import TroddenError
from trodden.formats.kinds import kind_of
from trodden.formats.legend import parse_legend
from trodden.formats.maps import parse_map
from trodden.formats.pixels import read_png

CODES = np.array([[0, 1, 1, 2, 2], [3, 0, 1, 1, 2], [3, 3, 0, 1, 1]])
NAMES = np.array(["lawn", "Straße", "café", "gravel path"])
COLOURS = np.array([(0, 160, 0), (90, 90, 99), (200, 0, 0), (250, 240, 200)])
LEGEND = (
    "value,name,colour\n0,lawn,#00a000\n1,Straße,#5A5A63\n2,café,#c80000\n3,gravel path,#faf0c8\n"
)
GRID = "ncols 5\nnrows 3\nxllcorner 100\nyllcorner 200.5\ncellsize 2\nNODATA_value -9999\n"
GRID += "0 1 1 2 2\n3 0 1 1 2\n3 3 0 1 1\n"


def image(samples, **options):
    file = io.BytesIO()
    height, width = samples.shape[:2]
    options.setdefault("greyscale", "palette" not in options)
    png.Writer(width, height, **options).write(file, samples.reshape(height, -1).tolist())
    return file.getvalue()


def named(data, legend=LEGEND, world=None, encoding="utf-8"):
    legend = parse_legend(legend.encode(encoding), "legend.csv")
    world = world and (world.encode(), "map.pgw")
    return legend.apply(parse_map(data, "map", world, legend))


def cells(terrain):
    return np.array([*terrain.names, "blocked"])[terrain.classes].tolist()


def with_alpha(samples, level=255):
    return np.dstack([samples, np.full(CODES.shape, level)])


PALETTE = list(map(tuple, COLOURS.tolist()))
IMAGES = {
    **{f"{depth}-bit codes": image(CODES, bitdepth=depth) for depth in (2, 4, 8, 16)},
    **{f"{depth}-bit palette": image(CODES, bitdepth=depth, palette=PALETTE) for depth in (2, 8)},
    "interlaced": image(CODES, bitdepth=4, interlace=True),
    "codes with alpha": image(with_alpha(CODES), alpha=True),
    "codes as RGB": image(np.dstack([CODES] * 3), greyscale=False),
    "codes stretched to 16 bits": image(CODES * 257, bitdepth=16),
    "codes optimised to a palette": image(3 - CODES, palette=[(g, g, g) for g in (3, 2, 1, 0)]),
    "RGB": image(COLOURS[CODES], greyscale=False),
    "RGBA": image(with_alpha(COLOURS[CODES]), greyscale=False, alpha=True),
    "16-bit RGB": image(COLOURS[CODES] * 257, greyscale=False, bitdepth=16),
    "16-bit RGBA": image(
        with_alpha(COLOURS[CODES]) * 257, greyscale=False, alpha=True, bitdepth=16
    ),
    "reordered palette": image(3 - CODES, palette=PALETTE[::-1]),
}


@pytest.mark.parametrize("form", IMAGES)
def test_a_png_of_any_kind_gives_the_clean_map(form):
    terrain = named(IMAGES[form])
    assert cells(terrain) == NAMES[CODES].tolist()
    assert (terrain.units, terrain.origin, terrain.step) == ("pixels", (0, 0), (1, 1))


def test_a_one_bit_png():
    assert cells(named(image(CODES % 2, bitdepth=1))) == NAMES[CODES % 2].tolist()


@pytest.mark.parametrize(
    "data",
    [
        image(CODES, transparent=0),
        image(CODES, palette=[(*PALETTE[0], 0), *PALETTE[1:]]),
        image(np.dstack([COLOURS[CODES], 80 * CODES]), greyscale=False, alpha=True),
    ],
    ids=["one level", "palette", "alpha"],
)
def test_transparent_pixels_are_blocked(data):
    assert cells(named(data)) == np.where(CODES, NAMES[CODES], "blocked").tolist()


@pytest.mark.parametrize(("planes", "colour_type"), [(1, 0), (3, 2), (4, 6)])
def test_every_filter_is_undone_as_pypng_undoes_it(planes, colour_type):
    random = np.random.default_rng(0)
    rows = random.integers(0, 256, (60, 1 + 40 * planes)) * (random.random((60, 1)) < 0.5)
    rows *= random.random(rows.shape) < 0.1
    rows[:, 0] = random.choice([0, 1, 2, 3, 4, 4, 4], 60)
    file = io.BytesIO()
    header = struct.pack("!2I5B", 40, 60, 8, colour_type, 0, 0, 0)
    packed = zlib.compress(rows.astype(np.uint8).tobytes())
    png.write_chunks(file, [(b"IHDR", header), (b"IDAT", packed), (b"IEND", b"")])
    expected = [list(row) for row in png.Reader(bytes=file.getvalue()).read()[2]]
    assert read_png(file.getvalue(), "map").samples.reshape(60, -1).tolist() == expected


@pytest.mark.parametrize(
    "world", ["2\n0\n0\n-2\n101\n205.5\n", "2,0\r\n0\r\n0\r\n-2\r\n101\r\n205,5"]
)
def test_a_world_file_places_the_image_as_the_grid_is_placed(world):
    terrain, grid = named(image(CODES), world=world), named(GRID.encode())
    assert (terrain.origin, terrain.step, terrain.units) == (grid.origin, grid.step, "metres")


def test_tiny_cells_are_degrees():
    assert named(image(CODES), world="1e-5 0 0 -1e-5 8 50").units == "degrees"


GRIDS = {
    "clean": GRID,
    "tabs": GRID.replace(" ", "\t"),
    "centres": GRID.replace("corner 100", "center 101").replace("corner 200.5", "center 201.5"),
    "no no-data line": GRID.replace("NODATA_value -9999\n", ""),
    "nan for no data": GRID.replace("-9999", "nan"),
    "capitals": GRID.upper(),
    "cr": GRID.replace("\n", "\r"),
    "title and gaps": "Land cover 2024\n\n" + GRID.replace("\n", " \r\n\r\n"),
    "decimals": GRID.replace("3 ", "3.000 "),
    "decimal commas": GRID.replace("3 ", "3,0 ").replace(".", ","),
    "wrapped rows": GRID.replace("2\n3 0 ", "2 3 0\n"),
    "dx and dy": GRID.replace("cellsize 2", "dx 2\ndy 2"),
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("form", GRIDS)
def test_a_saved_grid_gives_the_clean_map(form, encoding):
    terrain = named(GRIDS[form].encode(encoding))
    assert cells(terrain) == NAMES[CODES].tolist()
    assert (terrain.origin, terrain.step, terrain.units) == ((100, 206.5), (2, -2), "metres")


def test_no_data_is_blocked():
    assert cells(named(GRID.replace("-9999", "3").encode()))[2][:3] == ["blocked"] * 2 + ["lawn"]


def test_a_park_takes_its_usual_letters_and_the_legends():
    terrain = named(b"PG#\r\nwmX\r\n", "letter,name\nW,water\nG,lawn\n")
    assert cells(terrain) == [["path", "lawn", "blocked"], ["water", "mud", "gate"]]


@pytest.mark.parametrize(
    "legend",
    [
        "Legend of 2024\n\n" + LEGEND.replace(",", ";"),
        "Name\tCODE \nlawn\t0\nStraße\t1\ncafé\t2.0\ngravel path\t3\n\t\n",
        "0,lawn\n1,Straße\n2,café\n3,gravel path\n",
        "0 lawn\n1 Straße\n2 café\n3 gravel path\n",
        "Wert;Bezeichnung\n0;lawn\n1;Straße\n2;café\n3;gravel path\n",
        "0 = lawn\n1 = Straße\n2 = café\n3 = gravel path\n",
        "0: lawn\n1: Straße\n2: café\n3: gravel path\n",
        "lawn,0\nStraße,1\ncafé,2\ngravel path,3\n",
        "Bezeichnung;Wert\nlawn;0\nStraße;1\ncafé;2\ngravel path;3\n",
        "# Colours\nINTERPOLATION:EXACT\n0,9,9,9,255,lawn\n1,9,9,8,255,Straße\n"
        "2,9,9,7,255,café\n3,9,9,6,255,gravel path\n",
        "class,label\n0,lawn\n1,Straße\n2,café\n3,gravel path\n",
        "name,r,g,b\nlawn,0,160,0\nStraße,90,90,99\ncafé,200,0,0\ngravel path,250,240,200\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_saved_legend_gives_the_clean_names(legend, encoding):
    terrain = named(IMAGES["8-bit palette"], legend, encoding=encoding)
    assert cells(terrain) == NAMES[CODES].tolist()
    assert kind_of(legend.encode(encoding), "any.txt") == "legend"


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (GRID.replace("3 0 1", "3 0").encode(), {}, "map, line 8: the header promises 3 rows"),
        (GRID.replace("3 0 1", "3 0 x").encode(), {}, "map, line 8: 'x' is not a number"),
        (GRID.replace("3 3", "3 2.5").encode(), {}, "map, line 9: '2.5' is not a class code"),
        (GRID.replace("cellsize 2\n", "").encode(), {}, "the header has no cellsize line"),
        (GRID.replace("nrows 3", "nrows").encode(), {}, "map, line 2: nrows needs a number"),
        (b"PPG\nPG\n", {}, "map: row 2 of the park has 2 cells"),
        (b"id,x,y\n1,2,3\n", {}, "map: is not a map"),
        (b"II*\0", {}, "map: is a TIFF"),
        (image(CODES)[:-20], {}, "map: is a damaged PNG"),
        (image(np.arange(400).reshape(20, 20), bitdepth=16), {}, "more than 256 different values"),
        (image(CODES), {"world": "2 1 1 -2 0 0"}, "map.pgw: the map is rotated"),
        (image(CODES), {"world": "2 0 0 -2"}, "map.pgw: a world file holds exactly six numbers"),
        (image(CODES), {"legend": "value,name\n1,\n"}, "a legend needs a value and a name"),
        (image(CODES), {"legend": "1,a\n1,b\n"}, "legend.csv, line 2: '1' is already named 'a'"),
        (image(CODES), {"legend": "value,name\none,a\n"}, "line 2: 'one' is not a whole number"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_is_named_with_its_place(data, options, message):
    with pytest.raises(TroddenError, match=re.escape(message)):
        named(data, **options)


def test_public_grids_agree_with_numpy():
    for path in [*public_file("campus").glob("*/*.asc"), public_file("landcover/lc_1991.asc")]:
        terrain = parse_map(path.read_bytes(), path.name).terrain
        codes = np.array([int(name.split()[1]) for name in terrain.names] + [-9999])
        assert (codes[terrain.classes] == np.loadtxt(path, skiprows=6)).all()


def test_public_images_agree_with_pillow():
    pillow = pytest.importorskip("PIL.Image")
    for path in public_file("campus").glob("*/classes.png"):
        terrain = parse_map(path.read_bytes(), path.name).terrain
        codes = np.array([int(name.split()[1]) for name in terrain.names])
        with pillow.open(path) as expected:
            assert (codes[terrain.classes] == np.asarray(expected)).all()


@pytest.mark.parametrize("data", [b'PROJCS["Grid",UNIT["Meter",1]]', b"<PAMDataset></PAMDataset>"])
def test_what_a_gis_saves_beside_a_map_is_set_aside(data):
    with pytest.raises(TroddenError, match="beside: is not needed"):
        kind_of(data, "beside")
