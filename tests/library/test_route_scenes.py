"""Maps and tracks as data, and turning them into walks."""

from dataclasses import replace

import numpy as np
import pytest

from grounds import NAMES, metre_map, patches, scene_of, through
from trodden import TroddenError
from trodden.routes import TerrainMap, Tracks, blank_map, prepare_scenes
from trodden.routes.grids import default_cell_size, resample
from trodden.worlds.terrain_map import metres_per_degree

FIELD = metre_map(np.zeros((40, 60), dtype=int))
CORNERS = [(2.3, 3.4), (52.3, 23.4)]
SHORTEST = 30 + 20 * np.sqrt(2)


def test_rows_are_gathered_by_id_and_ordered_by_time():
    points = [(3, 0), (9, 9), (1, 0), (2, 0), (8, 8)]
    tracks = Tracks.from_rows("ababa", points, [3, np.nan, 1, 2, 2], {"Mode": list("xyxyz")})
    assert tracks.ids == ("a", "b")
    assert [line[:, 0].tolist() for line in tracks] == [[1, 8, 3], [9, 2]]
    assert tracks.where("mode", "Y").ids == ("b",)
    assert {k: len(v.points) for k, v in tracks.groups("Mode").items()} == {"x": 2, "y": 2, "z": 1}
    with pytest.raises(TroddenError, match="values are x, y, z"):
        tracks.where("Mode", "w")
    with pytest.raises(TroddenError, match="chosen by Mode"):
        tracks.where("label", "x")


def test_classes_can_be_merged_and_blocked():
    terrain = metre_map([[0, 1, 2, -1]])
    assert terrain.renamed({"mud": "path"}).classes.tolist() == [[0, 1, 0, -1]]
    blocked = terrain.blocking(["path"])
    assert (blocked.classes.tolist(), blocked.names) == ([[-1, 0, 1, -1]], ("grass", "mud"))


@pytest.mark.parametrize("step", [0.05, 0.7, 1.0, 3.0, 100.0])
def test_a_straight_track_is_a_shortest_walk_however_it_is_sampled(step):
    scene = scene_of(FIELD, [through(CORNERS, step)])
    assert scene.lengths.sum() == pytest.approx(SHORTEST)
    assert scene.lines()[0][[0, -1]].tolist() == [[2.5, 3.5], [52.5, 23.5]]


def test_tracks_of_cell_centres_are_kept_step_for_step():
    line = np.array([(1, 1), (2, 1), (2, 2), (2, 1), (3, 2), (3, 3), (4, 3), (5, 4)]) + 0.5
    np.testing.assert_array_equal(scene_of(FIELD, [line]).lines()[0], line)
    resting = np.vstack([line[:5], np.tile(line[5:7], (20, 1)), line[7:]])
    np.testing.assert_array_equal(scene_of(FIELD, [resting]).lines()[0], line)


@pytest.mark.parametrize(("noise", "excess"), [(0.2, 0.06), (0.5, 0.15), (1.5, 0.25)])
def test_jitter_adds_little_length(noise, excess):
    scene = scene_of(FIELD, [through([(5, 8), (55, 28)], 0.7, noise, seed) for seed in range(20)])
    assert scene.tally.tracks_used == 20
    assert scene.lengths.sum() / 20 < SHORTEST * (1 + excess)


@pytest.mark.parametrize("sway", [0.0, 0.4, 2.0])
def test_standing_still_adds_no_length(sway):
    line, rng = through(CORNERS), np.random.default_rng(0)
    pauses = line[40] + rng.normal(0, sway, (10, 300, 2))
    scene = scene_of(FIELD, [np.vstack([line[:40], pause, line[40:]]) for pause in pauses])
    assert scene.tally.walks == 10
    assert scene.lengths.sum() / 10 < SHORTEST + 1 + 3 * sway
    with pytest.raises(TroddenError, match="never moved"):
        scene_of(FIELD, [pauses[0] * 0.2 + 10])


def test_gaps_are_cut_and_stray_points_dropped():
    line = through(CORNERS)
    stray = line.copy()
    stray[30] = (50, 38)
    stray[50] = (0, -5000)
    scene = scene_of(FIELD, [np.vstack([line[:20], line[50:]]), stray])
    assert scene.owners.tolist() == [0, 0, 1]
    assert scene.lengths[2].sum() == pytest.approx(SHORTEST)
    assert scene.tally.repairs == {
        "cuts at gaps": 1,
        "stray points dropped": 1,
        "points off the map dropped": 1,
    }


def test_a_long_silence_makes_a_shorter_jump_a_gap():
    line = np.delete(through(CORNERS, 1.4), range(10, 14), axis=0)
    times = np.arange(len(line)) + 600 * (np.arange(len(line)) >= 10)
    for clock, walks in ((None, 1), (times, 2)):
        tracks = Tracks.from_rows(["a"] * len(line), line, clock)
        assert prepare_scenes([(FIELD, tracks)])[0].tally.walks == walks


def test_a_line_drawn_with_uneven_legs_has_no_gaps():
    bend = [(2 + x, 2 + x * x / 8) for x in np.arange(0, 5, 0.5)]
    assert scene_of(FIELD, [[(2, 2), (3, 2), (3, 4), (55, 30)]]).tally.walks == 1
    assert scene_of(FIELD, [bend]).tally.repairs == {}


def test_every_track_is_accounted_for():
    classes = np.zeros((40, 60), dtype=int)
    classes[:, 28:34] = -1
    lines = [
        through(CORNERS),
        through([(30, 2), (31, 30)]),
        through([(5, 30), (5, 50), (15, 50), (15, 30)]),
        through([(100, 2), (120, 2)]),
        [(4, 4)],
    ]
    scene = scene_of(metre_map(classes), lines)
    assert scene.owners.tolist() == [0, 0, 2, 2]
    assert scene.tally.skipped == dict.fromkeys(
        ["on blocked cells", "off the map", "never moved two cells"], 1
    )
    assert "2 of 5" in str(scene.tally)


def test_turning_back_ends_a_walk_but_a_detour_does_not():
    there_and_back = through([(5, 10), (50, 10), (50, 14), (5, 14)])
    assert scene_of(FIELD, [there_and_back]).tally.walks == 2
    hedge = np.zeros((40, 60), dtype=int)
    hedge[11:13, :48] = 2
    assert scene_of(metre_map(hedge), [there_and_back]).tally.walks == 1


@pytest.mark.parametrize("between", [2, -1])
def test_a_round_trip_is_no_detour_round_what_lies_between_its_ends(between):
    bed = np.zeros((40, 60), dtype=int)
    bed[11:13, :9] = between
    there_and_back = through([(5, 10), (50, 10), (50, 14), (5, 14)])
    assert scene_of(metre_map(bed), [there_and_back]).tally.walks == 2


@pytest.mark.parametrize("seed", range(8))
def test_any_scribble_gives_legal_moves(seed):
    rng = np.random.default_rng(seed)
    classes = np.where(rng.random((30, 30)) < 0.15, -1, patches(30, 30).classes)
    lines = [15 + rng.normal(0, size, (150, 2)).cumsum(axis=0) for size in (0.2, 1, 4)]
    scene = scene_of(metre_map(classes), [*lines, rng.integers(0, 31, (20, 2))])
    for walk in scene.walks:
        assert (scene.lattice.neighbours[walk[:-1]] == walk[1:, None]).any(axis=1).all()
        assert np.diff(walk).all()


def test_tracks_that_miss_the_map_are_shown_both_extents():
    with pytest.raises(TroddenError, match=r"x 0 to 60, y 0 to 40.*x 5000000 to 5000100, y 7 to 9"):
        scene_of(FIELD, [[(5e6, 7), (5e6 + 100, 9)]])
    far = replace(FIELD, origin=(5e5, 4e6))
    with pytest.raises(TroddenError, match="longitude and latitude"):
        prepare_scenes([(far, Tracks.from_lines([[(14, 45), (14.1, 45)]], frame="degrees"))])


def test_degrees_have_true_lengths():
    # The lengths of a degree on the WGS 84 ellipsoid, at the equator and at 60°.
    expected = [[111_319.5, 55_800.0], [110_574.3, 111_412.3]]
    np.testing.assert_allclose(metres_per_degree([0, 60]), expected, atol=0.2)
    terrain = TerrainMap(
        np.zeros((200, 400), int), NAMES, (179.998, 60.002), (1e-5, -1e-5), "metres"
    )
    lines = [[(179.9985, 60.001), (-179.9985, 60.001)], [(179.999, 60.0005), (179.999, 60.0015)]]
    (scene,) = prepare_scenes([(terrain, Tracks.from_lines(lines, frame="degrees"))])
    metres = scene.lengths.sum(axis=1) * scene.cell_size
    np.testing.assert_allclose(metres, [167.4, 111.4], atol=scene.cell_size)


def test_resampling_keeps_the_ground():
    terrain = patches(24, 30)
    fine = metre_map(terrain.classes.repeat(5, axis=0).repeat(5, axis=1), size=0.2)
    assert default_cell_size(patches(60, 60)) == 1
    np.testing.assert_array_equal(resample(fine, 1).classes, terrain.classes)
    np.testing.assert_array_equal(resample(terrain, 0.2).classes, fine.classes)


@pytest.mark.parametrize("slope", [0, 0.3, 1])
def test_a_thin_wall_survives_coarsening(slope):
    rows, columns = np.indices((200, 400))
    wall = np.abs(columns - 102 - slope * rows) <= 0.5
    terrain = metre_map(np.where(wall, -1, 0), size=0.1)
    scene = scene_of(terrain, [through([(2, 10), (38, 10)])], cell_size=1)
    assert scene.tally.repairs == {"cuts at blocked cells": 1}


def test_a_picture_is_coarsened_no_further_than_its_paths_allow():
    classes = np.ones((900, 1200), dtype=int)
    classes[:, 300:500] = 2
    assert 15 < default_cell_size(TerrainMap(classes, NAMES)) < 30
    classes[100:106] = classes[417:423] = 0
    grid = resample(TerrainMap(classes, NAMES), default_cell_size(TerrainMap(classes, NAMES)))
    assert np.count_nonzero((grid.classes == 0).all(axis=1)) >= 2


@pytest.mark.parametrize("cell_size", [0, -1, np.nan, np.inf, 1e-300, 1e-3, 1e9])
def test_senseless_cell_sizes_are_refused(cell_size):
    with pytest.raises(TroddenError, match="cell size"):
        scene_of(FIELD, [through(CORNERS)], cell_size=cell_size)


def test_pixels_and_metres_are_not_pooled_without_a_scale():
    tracks, picture = Tracks.from_lines([through(CORNERS)]), replace(FIELD, units="pixels")
    with pytest.raises(TroddenError, match="scale"):
        prepare_scenes([(FIELD, tracks), (picture, tracks)])
    scenes = prepare_scenes([(FIELD, tracks), (replace(picture, scale=2.0), tracks)])
    assert [scene.grid.width for scene in scenes] == [30, 60]


@pytest.mark.parametrize(
    ("line", "frame"),
    [
        ([(0, 0), (3, 1)], "map"),
        ([(-4e9, 0), (4e9, 1)], "map"),
        ([(14.3, 45.7), (14.32, 45.71)], "degrees"),
        ([(179.999, -16.8), (-179.999, -16.801)], "degrees"),
    ],
)
def test_a_blank_map_holds_its_tracks(line, frame):
    tracks = Tracks.from_lines([line], frame=frame)
    (scene,) = prepare_scenes([(blank_map(tracks), tracks)])
    assert scene.tally.repairs == {}
    assert 20 < len(scene.walks[0]) < 120


def test_a_blank_map_knows_degrees_under_other_titles():
    tracks = Tracks.from_lines([[(8, 60), (8.003, 60)]])
    (scene,) = prepare_scenes([(blank_map(tracks), tracks)])
    assert scene.lengths.sum() * scene.cell_size == pytest.approx(167.4, abs=2)


@pytest.mark.parametrize(
    ("line", "frame", "cause"),
    [
        ([(5, 5), (15, 15)], "degrees", "read as longitude and latitude, and the map as metres"),
        ([(5, 50), (15, 55)], "map", "two coordinates swapped"),
        ([(0.1, 0.1), (0.9, 0.9)], "map", "No track gives a walk.*tracks cover x 0.1 to 0.9"),
    ],
)
def test_tracks_in_other_coordinates_are_told_the_cause(line, frame, cause):
    plan = metre_map(np.zeros((20, 60), int))
    with pytest.raises(TroddenError, match=cause):
        prepare_scenes([(plan, Tracks.from_lines([line], frame=frame))])


def test_smoothing_is_counted_among_the_repairs():
    for noise, counted in ((0, False), (1, True)):
        repairs = scene_of(FIELD, [through([(5, 20), (50, 24)], noise=noise)]).tally.repairs
        assert ("jittery points smoothed" in repairs) == counted
