"""The engine's promises, and the page when Python fails to start, dies, hangs or fills memory."""

import gzip
import io
import os
import shutil
import zipfile

import pytest
from playwright.sync_api import expect

from driving import open_lab, random_world
from site_server import built_site, serving

TROUBLE = """
import os, sys, time
import numpy as np
from trodden import TroddenError

def echo(**args):
    return {"seen": repr(args), "grid": np.arange(4.0).reshape(2, 2).T, "mask": np.array([True])}
def same(value): return value
def refuse(): raise TroddenError("No gate.")
def crash(): os.abort()
def spin():
    while True: pass
def hog():
    blocks = []
    while True: blocks.append(np.empty(2**30, np.uint8))
def count(to, stuck_at=None):
    for step in range(to):
        if step == stuck_at: spin()
        yield step
def memory():
    import gc, pyodide_js
    gc.collect()
    module = pyodide_js._module
    return [module._sbrk(0), len(gc.get_objects()), module._hiwire_num_refs()]

__all__ = ["echo", "same", "refuse", "crash", "spin", "hog", "count", "memory"]
"""
ATTEMPT = """(name) => troddenEngine.call(name).catch((error) => [error.kind, error.message])"""


@pytest.fixture
def folder(tmp_path):
    """A copy of the site, with the functions above as one more lab module."""
    copy = shutil.copytree(built_site(), tmp_path / "site")
    (library,) = copy.glob("runtime/library-*")
    archive = io.BytesIO(gzip.decompress(library.read_bytes()))
    with zipfile.ZipFile(archive, "a") as files:
        files.writestr("lib/python3.14/site-packages/trodden/lab/trouble.py", TROUBLE)
    library.write_bytes(gzip.compress(archive.getvalue(), 1))
    return copy


@pytest.fixture
def address(folder):
    with serving(folder) as served:
        yield served


def shows_the_experts_value(page):
    expect(page.get_by_test_id("true-value-A")).to_have_text("-9.31")


def test_values_cross_both_ways(open_page, address):
    page = open_page(address)
    seen = page.evaluate("""async () => {
      const args = { a: null, b: new Uint8Array([65]), c: new Float64Array([0.5]), d: [{e: "é"}] };
      const { seen, grid, mask } = await troddenEngine.call("trouble.echo", args);
      return [seen, grid.constructor.name, [...grid], mask.constructor.name];
    }""")
    sent = "{'a': None, 'b': b'A', 'c': array([0.5]), 'd': [{'e': 'é'}]}"
    assert seen == [sent, "Float64Array", [0, 2, 1, 3], "Int32Array"]
    assert page.evaluate(ATTEMPT, "trouble.refuse") == ["refused", "No gate."]

    burst = """async () => {
      const ask = troddenEngine.latest("trouble.same");
      const answers = await Promise.all([1, 2, 3, 4].map((value) => ask({ value })));
      return answers.filter((answer) => answer !== undefined);
    }"""
    assert page.evaluate(burst) == [4]


def test_a_run_goes_on_after_a_restart(open_page, address):
    slices = open_page(address).evaluate("""async () => {
      const run = troddenEngine.start("trouble.count", { to: 3 });
      const first = await run.next(1);
      troddenEngine.restart();
      const later = [];
      for (let done = false; !done; ) {
        const slice = await run.next(5);
        later.push(...slice.steps);
        done = slice.done;
      }
      return [first.steps, later];
    }""")
    assert slices == [[0], [1, 2]]


@pytest.mark.parametrize(
    ("pattern", "damage"),
    [
        ("runtime/wasm-*", "missing"),
        ("runtime/wasm-*", "cut short"),
        ("runtime/start-*", "cut short"),
        ("runtime/library-*", "an error page"),
        ("assets/worker-*.js", "missing"),
        ("assets/boot-*.js", "cut short"),
    ],
)
def test_a_bad_file_gives_a_message_and_a_retry(
    open_page, folder, address, problems, pattern, damage
):
    (path,) = folder.glob(pattern)
    whole = path.read_bytes()
    if damage == "missing":
        path.unlink()
    else:
        path.write_bytes(whole[: len(whole) // 2] if damage == "cut short" else b"<html>Sign in")
        os.utime(path, (0, 0))  # so old that the browser keeps it without asking again
    page = open_page(address, ready=False)
    alert = page.get_by_role("alert").filter(has_text="Python")
    expect(alert).to_contain_text("Check the connection")
    if pattern.startswith("runtime"):
        expect(alert).to_contain_text(path.name)
    problems[:] = [problem for problem in problems if "404" not in problem]

    path.write_bytes(whole)
    page.get_by_role("button", name="Try again").click()
    shows_the_experts_value(page)
    expect(alert).to_have_count(0)


def test_the_later_download_can_fail_and_be_retried(open_page, folder, address):
    (path,) = folder.glob("runtime/rest-*")
    whole = path.read_bytes()
    path.write_bytes(whole[:1000])
    page = open_page(address)
    shows_the_experts_value(page)
    page.goto(address + "#/learn")
    expect(page.get_by_role("alert")).to_contain_text(path.name)
    path.write_bytes(whole)
    page.get_by_role("button", name="Try again").click()
    page.get_by_role("button", name="Step", exact=True).click()
    expect(page.get_by_test_id("iteration")).to_contain_text("1")


def test_a_dead_worker_is_replaced_and_work_is_kept(open_page, address, problems):
    page = open_page(address)
    page.get_by_label("Mud").fill("-1.5")
    value = page.get_by_test_id("true-value-A")
    expect(value).not_to_have_text("-9.31")
    before = page.evaluate("troddenLab.lab.value")
    kind, message = page.evaluate(ATTEMPT, "trouble.crash")
    assert kind == "stopped"
    expect(page.get_by_role("alert")).to_contain_text(message)
    problems.clear()  # Pyodide logs its own death

    page.get_by_role("button", name="Try again").click()
    assert page.evaluate("troddenLab.lab.value") == before
    page.get_by_label("Mud").fill("-6")
    shows_the_experts_value(page)


def test_running_out_of_memory_is_said_plainly_and_the_memory_is_given_back(open_page, address):
    page = open_page(address)
    kind, message = page.evaluate(ATTEMPT, "trouble.hog")
    assert kind == "memory"
    assert "ran out of memory" in message
    assert page.evaluate("troddenEngine.call('trouble.memory')")[0] < 200e6


def test_a_hung_call_can_be_stopped(open_page, address):
    page = open_page(address)
    shows_the_experts_value(page)
    page.evaluate(f"() => {{ window.hung = ({ATTEMPT})('trouble.spin') }}")
    page.evaluate("() => { window.behind = troddenEngine.call('trouble.same', { value: 7 }) }")
    page.get_by_role("button", name="Restart Python").click()
    assert page.evaluate("hung")[0] == "stopped"
    assert page.evaluate("behind") == 7


def test_closing_a_run_cuts_a_long_step_short(open_page, address):
    answers = open_page(address).evaluate("""async () => {
      const run = troddenEngine.start("trouble.count", { to: 3, stuck_at: 1 });
      await run.next(1);
      const stuck = run.next(1);
      await new Promise((resolve) => setTimeout(resolve, 100));
      run.close();
      return Promise.all([stuck, troddenEngine.call("trouble.same", { value: 7 })]);
    }""")
    assert answers == [{"steps": [], "done": True}, 7]


# Each round is 80 moves of a real slider and 20 presses of Step, each waited for.
WORK = """async (rounds) => {
  const find = (selector) => document.querySelector(selector);
  const changes = { subtree: true, childList: true, characterData: true, attributes: true };
  const until = (met) => met() || new Promise((resolve) => {
    const watcher = new MutationObserver(() => met() && resolve(watcher.disconnect()));
    watcher.observe(document.body, changes);
  });
  const enter = (id, value) => {
    const input = find(`[data-control=${id}] input`);
    input.value = value;
    for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
  };
  for (let round = 0; round < rounds; round++) {
    location.hash = "#/design";
    await until(() => find(".design-park"));
    for (let move = 0; move < 80; move++) {
      enter("weight-M", -9 + move / 10);
      await until(() => find(".design-park[aria-busy=true]"));
      await until(() => !find(".design-park[aria-busy=true]"));
    }
    location.hash = "#/learn";
    await until(() => find("[data-testid=recovered]"));
    enter("seed", troddenLab.lab.value.demonstrations.seed + 1);
    for (let step = 1; step <= 20; step++) {
      find("[data-control=step]").click();
      await until(() => find("[data-testid=iteration]").textContent === String(step));
    }
    await troddenEngine.call("trouble.refuse").catch(() => {});
  }
  find("[data-control=reset]").click();
  location.hash = "#/design";
  await until(() => find(".design-park[aria-busy=false]"));
}"""


def test_memory_levels_off_over_ten_thousand_moves_and_steps(open_page, address):
    page = open_page(address)
    open_lab(page, world=random_world(3, 3)[1])
    session = page.context.new_cdp_session(page)

    def collected():
        page.wait_for_timeout(400)
        session.send("HeapProfiler.collectGarbage")
        return session.send("Runtime.getHeapUsage")

    def memory_after(rounds):
        page.evaluate(WORK, rounds)
        heap, objects, references = page.evaluate("troddenEngine.call('trouble.memory')")
        # Timers that are still due make garbage of their own. A leak would be in every reading.
        usage = min((collected() for _ in range(5)), key=lambda found: found["backingStorageSize"])
        counts = session.send("Memory.getDOMCounters")
        return {
            "Python heap": heap,
            "Python objects": objects,
            "references between the two": references,
            "page heap": usage["usedSize"],
            "page buffers": usage["backingStorageSize"],
            "nodes": counts["nodes"],
            "listeners": counts["jsEventListeners"],
            "stored": page.evaluate("localStorage.length"),
        }

    # The first half lets the compiler and the caches fill.
    half, whole = memory_after(50), memory_after(50)
    growth = {name: whole[name] - half[name] for name in whole}
    print(half, growth)
    for name, most in zip(growth, [5e5, 100, 10, 5e5, 1e5, 50, 20, 1], strict=True):
        assert growth[name] < most, growth
