"""The page in Chromium, from a reader's action to the drawn result.

A time runs from the input event until the view has been redrawn and laid out. The browser's own
painting and its wait for the display are left out.
"""

from collections.abc import Iterator

import numpy as np
import psutil
from playwright.sync_api import Page, sync_playwright

import trodden
from bench.rows import Row
from site_server import built_site, launch_browser, serving

FRAME = 1 / 60
PATIENCE_MS = 300_000
LEARNERS = {
    "learn": {"ascent": "gradient ascent", "second-order": "the second-order fit"},
    "copy": {"cloning": "cloning", "dagger": "DAgger", "smile": "SMILe"},
    "match": {"margin": "maximum margin", "gail": "GAIL", "guided": "guided cost learning"},
}

HELPERS = """() => {
  const find = (selector) => document.querySelector(selector);
  const pause = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const timed = (act, isDone) => new Promise((done) => {
    const began = performance.now();
    const watcher = new MutationObserver(() => {
      if (!isDone()) return;
      watcher.disconnect();
      document.body.offsetHeight;
      done((performance.now() - began) / 1000);
    });
    watcher.observe(document.body, {
      subtree: true, childList: true, characterData: true, attributes: true,
    });
    act();
  });
  const iteration = () => Number(find("[data-testid=iteration]").textContent);
  const longTasks = [];
  new PerformanceObserver((list) => longTasks.push(...list.getEntries()))
    .observe({ type: "longtask" });
  window.bench = {
    longTasks,
    async drag(values, until) {
      const slider = find("[data-control=weight-G] input");
      const seconds = [];
      for (const value of values) {
        slider.value = value;
        const move = () => slider.dispatchEvent(new Event("input", { bubbles: true }));
        seconds.push(await timed(move, () => !find(until)));
        await pause();
      }
      return seconds;
    },
    async step(count) {
      const seconds = [];
      while (seconds.length < count) {
        const next = iteration() + 1;
        const click = () => find("[data-control=step]").click();
        seconds.push(await timed(click, () => iteration() === next));
        await pause();
      }
      return seconds;
    },
    show(hash) {
      const drawn = () => find(`nav [aria-current][href="${hash}"]`);
      return timed(() => { location.hash = hash; }, drawn);
    },
  };
}"""


def rows() -> Iterator[Row]:
    with serving(built_site()) as site, sync_playwright() as playwright:
        browser = launch_browser(playwright)
        page = browser.new_page(viewport={"width": 1366, "height": 768}, service_workers="block")
        page.set_default_timeout(PATIENCE_MS)
        page.goto(site)
        page.wait_for_selector("html[data-engine=ready]")
        page.wait_for_load_state("networkidle")
        page.evaluate(HELPERS)
        for measure in (_sliders, _steps, _learners, _large_fit, _drawing):
            yield from measure(page)
        browser.close()


def _open(page: Page, view: str, side: int, **slices: object) -> None:
    """Both parks are random and `side` cells square; 8 means the usual two."""
    parks = {
        name: {"text": trodden.Park.random(side, side, seed).text} for seed, name in enumerate("AB")
    }
    page.evaluate("(view) => { location.hash = view }", f"#/{view}")
    page.wait_for_selector(f'nav [aria-current][href="#/{view}"]')
    world = {} if side == 8 else {"parks": parks}
    page.evaluate("(lab) => troddenLab.openLab(lab)", {"world": world, **slices})
    page.wait_for_selector("[data-testid^=true-value]:has-text('.')")


def _within(work: str, seconds: list[float], frames: int) -> Row:
    slow = float(np.percentile(seconds, 95))
    beside = "one frame" if frames == 1 else f"{frames} frames"
    median = f"median {1000 * np.median(seconds):.1f} ms"
    return Row(f"{work}, 95th percentile", slow, beside, frames * FRAME, 1, median)


def _sliders(page: Page) -> Iterator[Row]:
    sweep = [*range(-21, -51, -1), *range(-49, -19)]
    planning = ".design-park[aria-busy=true]"

    def drag(until: str) -> list[float]:
        values = [tenths / 10 for tenths in sweep]
        return page.evaluate("([values, until]) => bench.drag(values, until)", [values, until])

    _open(page, "design", 8)
    yield _within("Slider move to both routes drawn, 8², just after the start", drag(planning), 1)
    for side, frames in ((8, 1), (64, 3)):
        _open(page, "design", side)
        yield _within(f"Slider move to both routes drawn, {side}²", drag(planning), frames)
        valued = drag(f"{planning}, .stats[aria-busy=true]")
        row = _within(f"Slider move to both true values shown, {side}²", valued, frames)
        yield Row(row.work, row.ours, quality=row.quality)


def _steps(page: Page) -> Iterator[Row]:
    _open(page, "learn", 8)
    page.wait_for_selector("[data-testid=hint]:has-text('Start')")
    yield _within("One IRL step drawn, 8²", page.evaluate("bench.step(100)"), 1)
    page.evaluate("bench.longTasks.length = 0")
    page.get_by_role("button", name="Play").click()
    page.wait_for_selector("[data-testid=run-state]:has-text('Finished')")
    tasks = page.evaluate("bench.longTasks.length")
    yield Row("Long tasks on the main thread in 100 steps of Play", tasks, unit="tasks")


def _learners(page: Page) -> Iterator[Row]:
    for side in (8, 64):
        for view, methods in LEARNERS.items():
            for method, name in methods.items():
                _open(page, view, side, **{view: {"method": method}})
                page.wait_for_timeout(1000)  # for the figures that follow the first step
                seconds = page.evaluate("bench.step(5)")
                yield Row(f"One step of {name} drawn, {side}²", float(np.median(seconds)))


def _large_fit(page: Page) -> Iterator[Row]:
    began = page.evaluate("performance.now()")
    _open(page, "learn", 128, learn={"method": "second-order"})
    page.get_by_role("button", name="Play").click()
    page.wait_for_selector("[data-testid=run-state]:has-text('Finished')")
    seconds = (page.evaluate("performance.now()") - began) / 1000
    steps = page.get_by_test_id("iteration").inner_text()
    quality = f"{steps} steps, each planned and valued in both parks"
    yield Row("Second-order fit played to its end, 128²", seconds, quality=quality)
    yield Row("The whole tab's memory after that fit", _megabytes(page), "1 GB", 1000, 1, unit="MB")


def _megabytes(page: Page) -> float:
    """Python's memory never shrinks, so what the tab holds now includes Python's peak."""
    assert page.context.browser
    found = page.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    tabs = [process["id"] for process in found["processInfo"] if process["type"] == "renderer"]
    return max(psutil.Process(tab).memory_info().rss for tab in tabs) / 1e6


def _drawing(page: Page) -> Iterator[Row]:
    links = page.locator("header nav a")
    views = {link.inner_text(): link.get_attribute("href") for link in links.all()}
    for side in (8, 128):
        _open(page, "learn", side)
        rounds = [
            [page.evaluate("(hash) => bench.show(hash)", hash_) for hash_ in views.values()]
            for _ in range(5)
        ]
        for label, seconds in zip(views, np.median(rounds, axis=0), strict=True):
            yield Row(f"Opening the {label} view, {side}²", float(seconds))
