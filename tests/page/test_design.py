"""The Design view against the library run natively."""

import re

from playwright.sync_api import expect

import trodden
from driving import TRUE, cell_point, open_lab, picture, press, random_world, shows_value, slider

A, B = trodden.Park.named("A"), trodden.Park.named("B")


def shows_route(page, name, park, weights, start):
    states = park.route(trodden.plan(park.mdp(), weights).policy, start).states
    route = page.get_by_test_id(f"route-{name}")
    expect(route).to_have_attribute("data-route", " ".join(map(str, states)))
    return states


def test_parks_are_drawn_while_python_loads(new_context, open_page):
    context = new_context()
    context.route(re.compile(r"worker[^/]*\.js"), lambda _: None)
    page = open_page(ready=False, context=context)
    expect(page.get_by_role("progressbar", name="Loading Python")).to_be_visible()
    colors = """(canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return new Set(new Uint32Array(data.buffer)).size;
    }"""
    for name in "AB":
        assert page.get_by_test_id(f"park-{name}").locator("canvas").evaluate(colors) > 4
    expect(page.get_by_test_id("true-value-A")).to_have_text("–")


def test_dragging_changes_the_route_and_value_before_letting_go(open_page):
    page = open_page()
    expect(page.get_by_test_id("true-value-A")).to_have_text("-9.31")
    expect(page.get_by_test_id("true-value-B")).to_have_text("-12.07")
    for name, weight in zip(("Path", "Grass", "Mud", "Gate"), TRUE, strict=True):
        expect(page.get_by_label(name)).to_have_value(f"{weight:g}")
    before, drawn = shows_route(page, "A", A, TRUE, 56), picture(page, "park-A")

    box = slider(page, "Path").bounding_box()
    middle = box["y"] + box["height"] / 2
    page.mouse.move(box["x"] + 0.45 * box["width"], middle)
    page.mouse.down()
    page.mouse.move(box["x"] + 0.2 * box["width"], middle, steps=15)
    weights = [float(slider(page, "Path").input_value()), *TRUE[1:]]
    assert weights[0] < -5
    assert shows_route(page, "A", A, weights, 56) != before
    shows_route(page, "B", B, weights, 56)
    shows_value(page, "A", A, weights)
    shows_value(page, "B", B, weights)
    expect(page.get_by_test_id("expert-value-A")).to_have_text("-9.31")
    assert picture(page, "park-A") != drawn
    page.mouse.up()

    press(page, "Restore")
    slider(page, "Slip").fill("0.5")
    slider(page, "Discount").fill("0.8")
    shows_value(page, "A", A, TRUE, slip=0.5, discount=0.8)


def test_start_cell_heat_map_walkers_and_a_lost_route(open_page):
    page = open_page(reduced_motion="reduce")
    page.get_by_test_id("park-A").click(position={"x": 5, "y": 5})
    shows_route(page, "A", A, TRUE, 0)
    shows_value(page, "A", A, TRUE)

    plain = picture(page, "park-A")
    page.get_by_label("Value heat map").check()
    heated = picture(page, "park-A")
    press(page, "Release walkers")
    expect(page.get_by_test_id("route-A")).to_contain_text(re.compile(r"slip \(red\) on [1-9]"))
    assert len({plain, heated, picture(page, "park-A")}) == 3

    slider(page, "Mud").fill("3")
    expect(page.get_by_test_id("route-A")).to_contain_text("never reaches the gate")
    expect(page.get_by_test_id("announcement")).to_contain_text("never reaches the gate")


def test_a_cell_is_inspected_and_picked_by_keyboard(open_page):
    page = open_page()
    shows_value(page, "A", A, TRUE)
    page.get_by_test_id("park-A").focus()
    for key in ("ArrowDown", "ArrowRight", "ArrowRight"):
        page.keyboard.press(key)
    mdp = A.mdp()
    best = trodden.plan(mdp, TRUE)
    value = f"{best.values[10]:.2f}".replace("-", "−")
    heading = ("North", "East", "South", "West")[best.policy[10].argmax()]
    visits = f"{trodden.occupancy(mdp, best.policy)[10]:.3g}"
    for fact in ("Row 1, column 2", "Reward−6.00", f"Value{value}", f"{heading}100%", visits):
        expect(page.get_by_test_id("inspector")).to_contain_text(fact)
    expect(page.get_by_test_id("announcement")).to_contain_text("Ground Mud")
    page.keyboard.press("Enter")
    shows_route(page, "A", A, TRUE, 10)


def test_walls_new_terrain_and_names_that_look_like_markup(open_page):
    page = open_page()
    name = "<img src=x>"
    terrains = [("P", "path"), ("W", name)]
    text = "#PPPW\n#P#WX\n#XWPP"
    world = {
        "parks": {"A": {"text": text}, "B": {"text": "PW#X", "starts": [1]}},
        "terrains": [
            {"letter": letter, "name": called, "weight": weight}
            for (letter, called), weight in zip(terrains, (-1, -30), strict=True)
        ],
    }
    open_lab(page, world=world)
    expect(slider(page, name)).to_have_value("-30")
    slider(page, name).fill("-0.5")
    shows_value(page, "A", trodden.Park.from_text(text, terrains), [-1, -0.5, 10], [-1, -30, 10])
    expect(page.get_by_test_id("route-B")).to_contain_text("never reaches the gate")
    expect(page.locator("main img")).to_have_count(0)


def test_a_large_park_ends_a_drag_on_the_librarys_numbers(open_page):
    page = open_page()
    parks, world = random_world(40, 27)
    open_lab(page, world=world)
    for weight in ("-3", "-5", "-0.7"):
        slider(page, "Grass").fill(weight)
    weights = [-1, -0.7, -6, 10]
    for name, park in parks.items():
        shows_value(page, name, park, weights)
        shows_route(page, name, park, weights, park.starts[-1])


def test_the_card_of_a_bottom_cell_stays_on_screen(open_page):
    page = open_page("#/design")
    page.mouse.move(*cell_point(page, "B", 7, 7))
    card = page.get_by_test_id("inspector")
    expect(card).to_contain_text("Visits")
    expect(card).to_be_in_viewport(ratio=1)


def test_a_gate_too_far_for_the_expert_is_put_down_to_the_discount(open_page):
    page = open_page("#/design")
    parks = {"A": {"text": "P" + "M" * 20 + "X"}, "B": {"text": "PX"}}
    open_lab(page, world={"parks": parks, "discount": 0.5})
    expect(page.get_by_test_id("route-A")).to_contain_text("try a higher discount")
