"""A link or file that cannot be opened gets a message, and changes nothing."""

import json
import random
import zlib

from playwright.sync_api import expect

from driving import lab_of
from sharing import link, open_dialog, open_file, packed, set_mud

GOOD = link({"design": {"weights": {"M": -1}}, "demonstrations": {"seed": 12345}})
MARKUP = "<img src=x onerror=a()>"


def squeezed(text):
    return "#/design?lab=" + packed(zlib.compress(text))


def inflating_to(megabytes):
    packer = zlib.compressobj(9)
    parts = [packer.compress(b" " * 10**6) for _ in range(megabytes)]
    return "#/design?lab=" + packed(b"".join([*parts, packer.flush()]))


BAD_LABS = [
    ({"world": {"slip": 2}}, "damaged at world.slip"),
    ({"world": {"slip": MARKUP}}, MARKUP),
    ({"world": {"parks": {"A": {"text": "PP\nP"}, "B": {"text": "X"}}}}, "must be a rectangle"),
    ({"world": {"parks": {"A": {"text": "P" * 129}, "B": {"text": "X"}}}}, "at most 128"),
    ({"world": {"weather": 1}}, "no setting world.weather"),
    ({"__proto__": {"polluted": 1}}, "no setting __proto__"),
    ({"demonstrations": {"count": 10**9}}, "demonstrations.count"),
    ([], "not a lab"),
    (None, "not a lab"),
]


def working_page(open_page):
    page = open_page("#/design", ready=False)
    set_mud(page, -3)
    return page, lab_of(page)


def test_bad_links(open_page, site):
    page, work = working_page(open_page)
    address = page.url
    for bad, message in [
        (GOOD[:-6], "damaged or cut short"),
        (GOOD[:-3] + "AAA", "damaged or cut short"),
        ("#/design?lab=", "damaged or cut short"),
        ("#/design?lab=%E0%A4%A", "damaged or cut short"),
        (GOOD.replace("=1.", "=2."), "newer Trodden"),
        (GOOD + "A" * 500_000, "too long"),
        (inflating_to(100), "too large"),
        (squeezed(b"[" * 10**6), "nested too deeply"),
        (squeezed(b'{"world": "\xff"}'), "damaged"),
        *((link(lab), message) for lab, message in BAD_LABS),
    ]:
        page.goto(site + bad)
        expect(page.get_by_role("alert")).to_contain_text(message)
        expect(page).to_have_url(address)
        assert lab_of(page) == work
        page.get_by_role("button", name="Dismiss").click()
    later = open_page(GOOD[:-6], ready=False, context=page.context)
    expect(later.get_by_role("alert")).to_contain_text("Your work is unchanged")
    assert lab_of(later) == work


def test_bad_files(open_page):
    def saved(lab, version=1):
        return json.dumps({"format": "trodden-lab", "version": version, "lab": lab}).encode()

    page, work = working_page(open_page)
    dialog = open_dialog(page)
    for data, message in [
        (b"", "damaged, or is not a lab"),
        (saved({"new": 1}, 2), "newer Trodden"),
        (saved({})[:-1], "damaged, or is not a lab"),
        (saved({}, "one"), "names no version"),
        (b'{"weights": {}}', "not a saved lab"),
        (b'{"a":' * 10**5, "nested too deeply"),
        (b" " * 8_000_001, "too large"),
        *((saved(lab), message) for lab, message in BAD_LABS),
    ]:
        open_file(dialog, data)
        expect(dialog.get_by_role("alert")).to_contain_text(message)
        assert lab_of(page) == work


ODD = [None, True, -1, 0.5, 1e308, 2**53, "", "X", MARKUP, [], [[]], [None], {}, {"A": {}}]

# Opens each link in turn, and gives the lab afterwards and whether a message came.
OPEN_ALL = """async (links) => {
  const outcomes = [];
  for (const link of links) {
    const before = troddenLab.lab.value;
    location.hash = link;
    const alert = () => document.querySelector(".notice.error button");
    while (!alert() && troddenLab.lab.value === before) await new Promise((go) => setTimeout(go));
    const refused = alert() !== null;
    alert()?.click();
    await null;
    outcomes.push({ refused, same: troddenLab.lab.value === before, lab: troddenLab.lab.value });
  }
  return outcomes;
}"""


def places_in(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


def test_fuzzed_links_open_whole_or_not_at_all(open_page):
    page, work = working_page(open_page)
    draw = random.Random(0)
    whole = link(work)
    scratched, altered = [], []
    for _ in range(50):
        at = draw.randrange(whole.index("=") + 1, len(whole))
        scratched.append(whole[:at] + draw.choice(["", "A", "_-", "%", ".", "é"]) + whole[at + 1 :])
        lab = json.loads(json.dumps(work))
        holder, key = draw.choice(list(places_in(lab)))
        holder[key] = draw.choice(ODD)
        text = bytearray(json.dumps(work).encode())
        text[draw.randrange(len(text))] = draw.choice(b'"\\{}[]:,0-e\x00\xff')
        altered += [link(lab), squeezed(bytes(text))]
    outcomes = page.evaluate(OPEN_ALL, scratched + altered)
    assert all(outcome["refused"] == outcome["same"] for outcome in outcomes)
    # The checksum lets no scratch through as another lab.
    assert all(outcome["lab"] == work for outcome in outcomes[: len(scratched)])
    assert {outcome["refused"] for outcome in outcomes[len(scratched) :]} == {True, False}
