"""Painting the parks, against the library run natively."""

import json

import pytest
from playwright.sync_api import expect

import trodden
from driving import cell_point, drag, lab_of, open_lab, park_of, press, shows_value, swipe, visit

A = trodden.Park.named("A")


@pytest.fixture
def page(open_page):
    return open_page("#/paint")


def pick(page, brush):
    page.get_by_role("radio", name=brush, exact=True).check()


def rows(page, name="A"):
    return lab_of(page)["world"]["parks"][name]["text"].split("\n")


def shows_routes(page, name="A"):
    """Waits for the page to draw the library's routes through the park as it now is."""
    park, mdp, weights = park_of(lab_of(page)["world"], name)
    policy = trodden.plan(mdp, weights).policy
    routes = [park.route(policy, start).states for start in park.starts]
    shown = page.get_by_test_id(f"route-{name}")
    expect(shown).to_have_attribute("data-routes", json.dumps(routes, separators=(",", ":")))
    return routes


def size(page, height, width, action):
    page.get_by_label("Rows").fill(str(height))
    page.get_by_label("Columns").fill(str(width))
    press(page, action)


def test_routes_follow_a_stroke_which_is_undone_whole_and_shared_with_other_views(page):
    before = shows_routes(page)
    drag(page, "A", (3, 2), (3, 5), release=False)
    assert rows(page)[3] == "PPMMMMMG"
    assert shows_routes(page) != before
    page.mouse.up()
    pick(page, "Wall")
    drag(page, "B", (0, 3), (2, 3))
    assert [row[3] for row in rows(page, "B")[:4]] == ["#", "#", "#", "P"]

    visit(page, "Design")
    shows_value(page, "A", *park_of(lab_of(page)["world"], "A")[::2])
    visit(page, "Paint")
    page.keyboard.press("Control+z")
    press(page, "Undo")
    assert rows(page) == A.text.split()
    assert shows_routes(page) == before
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
    page.keyboard.press("Control+Shift+z")
    assert rows(page)[3] == "PPMMMMMG"
    assert "#" not in "".join(rows(page, "B"))


def test_painting_by_keyboard_alone(page):
    page.get_by_test_id("park-A").focus()
    for key in ("5", "ArrowRight", "Space", "ArrowDown", "4", "ArrowDown", "Enter", "2"):
        page.keyboard.press(key)
    page.keyboard.press("ArrowDown")
    page.keyboard.down("Shift")
    for _ in range(2):
        page.keyboard.press("ArrowRight")
    page.keyboard.up("Shift")
    assert rows(page)[:4] == ["G#GGPPPX", "GMMGPGGG", "GXMGPGMG", "PGGGPGMG"]
    shows_routes(page)
    expect(page.get_by_test_id("announcement")).to_contain_text("reach the gate")


def test_painting_by_touch_does_not_scroll_a_phone(open_page):
    page = open_page("#/paint", viewport={"width": 360, "height": 740}, has_touch=True)
    swipe(page, "A", (6, 1), (5, 1), (3, 1))
    page.touchscreen.tap(*cell_point(page, "A", 0, 0))
    assert [row[:2] for row in rows(page)] == ["MG", "GM", "GM", "PM", "PM", "PM", "PM", "PP"]
    assert page.evaluate("scrollY") == 0
    shows_routes(page)


def test_broad_brushes_and_fill_stop_at_the_edges(page):
    open_lab(page, world={"parks": {"A": {"text": "PPGP\nPGGP\nPGPX"}, "B": {"text": "PX"}}})
    page.get_by_label("Size of the brush").select_option(label="Fill")
    drag(page, "A", (0, 0))
    assert rows(page) == ["MMGP", "MGGP", "MGPX"]
    page.get_by_label("Size of the brush").select_option(label="3 × 3")
    pick(page, "Wall")
    drag(page, "A", (0, 3))
    assert rows(page) == ["MM##", "MG##", "MGPX"]


def test_starts_are_painted_rubbed_out_and_painted_over(page):
    def starts():
        return lab_of(page)["world"]["parks"]["A"]["starts"]

    pick(page, "Start")
    drag(page, "A", (7, 3), (7, 5))
    drag(page, "A", (7, 4))
    drag(page, "A", (0, 7))  # the gate
    assert starts() == [59, 61]
    shows_routes(page)
    pick(page, "Wall")
    drag(page, "A", (7, 3), (7, 5))
    assert starts() is None
    expect(page.get_by_text("no start left")).to_be_visible()
    shows_routes(page)
    press(page, "Undo")
    assert starts() == [59, 61]


def test_a_new_terrain_is_named_painted_priced_and_removed(page):
    for name in ("Mud", "<b>ice"):
        page.get_by_label("New terrain").fill(name)
        press(page, "Add")
        expect(page.get_by_text("is taken")).to_have_count(int(name == "Mud"))
    drag(page, "A", (4, 0), (4, 7))
    page.get_by_label("True reward of <b>ice").fill("-0.25")
    page.get_by_label("Name of <b>ice").fill("ice")
    page.keyboard.press("Tab")
    world = lab_of(page)["world"]
    assert world["terrains"][3] == {"letter": "B", "name": "ice", "weight": -0.25}
    assert rows(page)[4] == "B" * 8
    shows_routes(page)
    press(page, "Remove ice")
    assert rows(page)[4] == "G" * 8
    shows_routes(page)
    press(page, "Undo")
    assert lab_of(page)["world"] == world


def test_each_terrain_has_a_look_of_its_own_and_only_water_looks_like_water(page):
    def looks():
        return page.locator(".terrain .swatch").evaluate_all("(all) => all.map((s) => s.outerHTML)")

    def add(*names):
        for name in names:
            page.get_by_label("New terrain").fill(name)
            press(page, "Add")

    page.get_by_label("Preset").select_option("Mind the edge")
    expect(page.get_by_label("Name of water")).to_be_visible()
    water = looks()[3]
    page.get_by_label("Preset").select_option("A bed of roses")
    add("sand", "clay")
    assert water not in looks()
    add("deep water")
    assert looks()[6] == water
    press(page, "Remove mud")
    add(*"uvwxyz")
    assert len(set(looks())) == 13


def test_a_preset_can_be_chosen_again_once_a_reward_is_changed(page):
    standard = lab_of(page)["world"]
    page.get_by_label("True reward of mud").fill("3")
    expect(page.get_by_label("Preset").locator(":checked")).to_have_text("Your own parks")
    page.get_by_label("Preset").select_option("The standard parks")
    assert lab_of(page)["world"] == standard


def test_resizing_keeps_places_and_random_parks_reach_the_largest_size(page):
    open_lab(page, world={"parks": {"A": {"text": A.text, "starts": [9]}, "B": {"text": "PX"}}})
    page.get_by_role("radio", name="Only A").check()
    size(page, 129, 12, "Resize")
    assert rows(page) == A.text.split()
    size(page, 3, 12, "Resize")
    assert rows(page) == [row + "GGGG" for row in A.text.split()[:3]]
    assert shows_routes(page)[0][0] == 13
    assert rows(page, "B") == ["PX"]

    size(page, 128, 128, "Random")
    expect(page.get_by_text("128 × 128 ·")).to_be_visible()
    assert set("".join(rows(page))) == set("PGMX")
    pick(page, "Wall")
    drag(page, "A", (0, 64), (127, 64))
    expect(page.get_by_test_id("route-A")).to_contain_text("Walls cut every start off")
    press(page, "Undo", 3)
    assert rows(page) == A.text.split()


def test_odd_parks_get_a_plain_message(page):
    for text, message in {
        "PG\nGP": "There is no gate",
        "##\n##": "all wall",
        "P#X\nP#P": "Walls cut every start off",
        "PPX\n###\nPPP": "Walls cut 1 start off",
        "X#": "no ground to walk on",
        "P" + "M" * 20 + "X": "never heads for the gate",
    }.items():
        open_lab(page, world={"parks": {"A": {"text": text}, "B": {"text": "PX"}}})
        expect(page.get_by_role("main")).to_contain_text(message)
        expect(page.get_by_test_id("route-B")).to_contain_text("in 1 move")
    press(page, "Try 0.999")
    expect(page.get_by_test_id("route-A")).to_contain_text("in 21 moves")


def crossed(world, name, weights=None, **rules):
    """The ground under the route from the park's last start."""
    park, mdp, truth = park_of(world | rules, name)
    policy = trodden.plan(mdp, truth if weights is None else weights).policy
    return "".join(park.cells.ravel()[list(park.route(policy, park.starts[-1]).states)])


def fitted(world):
    _, mdp, truth = park_of(world, "A")
    walks = trodden.rollouts(mdp, trodden.plan(mdp, truth).policy, 30, seed=0)
    return trodden.fit_reward(mdp, walks).weights, trodden.clone(mdp, walks)


def test_each_preset_shows_what_it_says_and_undo_returns_the_readers_own(page):
    drag(page, "A", (0, 0))
    own = lab_of(page)["world"]
    worlds = []
    for title in page.get_by_label("Preset").locator("option").all_inner_texts()[1:]:
        page.get_by_label("Preset").select_option(title)
        shows_routes(page, "A")
        shows_routes(page, "B")
        worlds.append(lab_of(page)["world"])
    press(page, "Undo")
    assert lab_of(page)["world"] == own
    standard, detour, edge, roses, pond = worlds

    weights, clone = fitted(standard)
    _, away, truth = park_of(standard, "B")
    best, planned, copied = (
        trodden.evaluate(away, policy, truth)
        for policy in (trodden.plan(away, truth).policy, trodden.plan(away, weights).policy, clone)
    )
    assert best - planned < 1
    assert best - copied > 8

    assert (crossed(detour, "A"), crossed(detour, "B")) == ("PPPPPPPPX", "PPPMPPX")

    straight = "PPPPPPPX"
    assert "GGGGGG" in crossed(edge, "A")
    assert (
        crossed(edge, "B") == crossed(edge, "A", slip=0) == crossed(edge, "B", slip=0) == straight
    )

    assert crossed(roses, "A").endswith("RR")
    assert crossed(roses, "A", discount=0.7) == crossed(roses, "B") == straight

    assert "W" not in crossed(pond, "B")
    assert crossed(pond, "B", fitted(pond)[0]).endswith("WW")
