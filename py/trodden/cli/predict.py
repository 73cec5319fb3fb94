"""Predict where people will walk, on the fitted map or another.

Give the two ends of one trip, or tracks: only each track's first and last point are used.
"""

import argparse
import sys

from trodden.arrays import Floats
from trodden.cli import inputs
from trodden.cli.inputs import naming
from trodden.cli.terminal import tell, working
from trodden.errors import TroddenError
from trodden.formats.ascii_grid import write_ascii_grid
from trodden.formats.disk import check_outputs, write_files
from trodden.formats.picture import check_picture_name, write_picture
from trodden.formats.route_files import trip_routes, write_tracks
from trodden.routes import Predictor

EXAMPLES = """\
  trodden predict --model model.json --map map.asc --walks trips.csv --out routes.csv
  trodden predict --model model.json --map plan.asc --walks trips.csv --footfall footfall.asc
  trodden predict --model model.json --map map.asc --from 5 5 --to 70 50 --picture trip.svg"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", required=True, help="saved by trodden fit --out")
    inputs.add_arguments(parser, walks_required=False)
    trip = parser.add_argument_group("one trip, in place of --walks").add_argument
    trip("--from", dest="start", nargs=2, type=float, metavar=("X", "Y"), help="where it starts")
    trip("--to", dest="end", nargs=2, type=float, metavar=("X", "Y"), help="where it ends")
    trip(
        "--samples", type=inputs.count, default=0, metavar="N", help="add this many sampled routes"
    )
    trip("--seed", type=inputs.count, default=0, help="of the samples (default: 0)")
    output = parser.add_argument_group("output (with none, routes go to standard output)")
    output.add_argument("--out", metavar="ROUTES", help="expected routes, as .csv or .geojson")
    output.add_argument("--footfall", metavar="GRID", help="visits to each cell, as an ASCII grid")
    output.add_argument("--picture", help="the map with routes and footfall, as .png or .svg")


def _check(arguments: argparse.Namespace) -> None:
    ends = [end for end in (arguments.start, arguments.end) if end]
    if len(ends) != (0 if arguments.walks else 2):
        raise TroddenError("give either --walks, or both --from and --to")
    if len(arguments.map) > 1:
        raise TroddenError("predict takes one --map")
    if arguments.walks and arguments.samples:
        raise TroddenError("--samples is for one trip, given by --from and --to")
    if arguments.picture:
        check_picture_name(arguments.picture)
    outputs = [arguments.out, arguments.footfall, arguments.picture]
    check_outputs(outputs, inputs.input_paths(arguments))


def run(arguments: argparse.Namespace) -> None:
    _check(arguments)
    saved = inputs.read_model(arguments)
    (terrain,), legend = inputs.read_maps(arguments, saved.legend)
    heat: Floats | None = None
    if arguments.walks:
        (site,) = inputs.read_sites(arguments, [terrain])
        with naming(site.name), working("predicting"):
            predictor = Predictor(saved.model, terrain, site.tracks.frame)
            routes = predictor.routes(site.tracks)
            if arguments.footfall or arguments.picture:
                heat = predictor.footfall(site.tracks)
    else:
        with naming(arguments.map[0]), working("predicting"):
            predictor = Predictor(saved.model, terrain)
            trip = predictor.predict(
                arguments.start, arguments.end, samples=arguments.samples, seed=arguments.seed
            )
        routes, heat = trip_routes(trip, predictor.frame), trip.heat
    for note in predictor.notes:
        tell(note)

    files = {}
    if arguments.out:
        files[arguments.out] = write_tracks(routes, arguments.out)
    if arguments.footfall and heat is not None:
        files[arguments.footfall] = write_ascii_grid(heat, predictor.grid)
    if name := arguments.picture:
        files[name] = write_picture(name, predictor.grid, heat, routes, legend.colours)
    write_files(files)
    if files:
        tell(f"Wrote {', '.join(files)}.")
    else:
        sys.stdout.buffer.write(write_tracks(routes, "routes.csv"))
