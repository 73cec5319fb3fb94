"""The first visit is small, the site then works with no host, and a new build replaces it."""

import gzip
import json
import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from site_server import DIST, ROOT, built_site, serving

STORED = "navigator.serviceWorker.controller !== null"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(built_site(), tmp_path / "site")


def publish_new_build(folder):
    """Changes the page, adds a file and drops one, as a new build would, and lists them anew."""
    (folder / "service-worker.js").unlink()
    (folder / "assets/new-build.js").write_text("window.build = 'new';")
    index = folder / "index.html"
    tag = '<script src="./assets/new-build.js"></script>'
    index.write_text(index.read_text().replace("</head>", tag + "</head>"))
    (folder / "icon-512.png").unlink()
    code = (
        "const { offlinePlugin } = await import('./tools/offline-plugin.js');"
        f"offlinePlugin.writeBundle({{ dir: {json.dumps(str(folder))} }})"
    )
    subprocess.run(["node", "--input-type=module", "-e", code], cwd=ROOT, check=True)


def stored_paths(page):
    return page.evaluate("""async () => Promise.all((await caches.keys()).map(async (name) =>
      (await (await caches.open(name)).keys()).map(({ url }) => url.split("/course/")[1])))""")


def until(page, condition):
    for _ in range(300):
        if condition():
            return
        page.wait_for_timeout(100)
    pytest.fail("Waited 30 s in vain")


def test_the_first_answer_takes_at_most_eight_megabytes(open_page, new_context, site):
    context, paths = new_context(), set()
    context.on("request", lambda request: paths.add(request.url.removeprefix(site)))
    # The later download is held back, to show that the answer does not wait for it.
    context.route("**/runtime/rest-*", lambda _: None)
    expect(open_page(context=context).get_by_test_id("true-value-A")).to_have_text("-9.31")
    needed = [path for path in paths if not path.startswith(("runtime/rest-", "data:", "blob:"))]
    sizes = [len(gzip.compress((DIST / (path or "index.html")).read_bytes())) for path in needed]
    assert 5e6 < sum(sizes) <= 8e6


def test_every_view_works_offline_after_one_visit(open_page, folder):
    with serving(folder) as address:
        first = open_page(address, service_workers="allow")
        first.wait_for_function(STORED)
    # With the host gone and the browser's own cache emptied, only the stored build is left.
    first.context.new_cdp_session(first).send("Network.clearBrowserCache")
    page = open_page(address + "?from=a-link#/learn", context=first.context)
    page.get_by_role("button", name="Step", exact=True).click()
    expect(page.get_by_test_id("iteration")).to_contain_text("1")

    files = {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}
    (stored,) = stored_paths(page)
    assert set(stored) == files - {"index.html", "service-worker.js"} | {""}
    links = page.get_by_role("navigation").locator("a[href*='#/']").all()
    assert len(links) >= 2
    for link in links:
        link.click()
        expect(link).to_have_attribute("aria-current", "page")
        expect(page.locator("main")).not_to_be_empty()
    expect(page.locator("html")).to_have_attribute("data-engine", "ready")


def test_a_new_build_shows_at_once_and_replaces_the_stored_one(open_page, folder):
    with serving(folder) as address:
        page = open_page(address, service_workers="allow")
        page.wait_for_function(STORED)
        publish_new_build(folder)
        page.reload()
        assert page.evaluate("window.build") == "new"

        def replaced():
            builds = stored_paths(page)
            return len(builds) == 1 and "assets/new-build.js" in builds[0]

        until(page, replaced)
        assert "icon-512.png" not in stored_paths(page)[0]
    page.reload()
    assert page.evaluate("window.build") == "new"
    expect(page.get_by_test_id("true-value-A")).to_have_text("-9.31")


def test_a_damaged_file_is_never_stored(open_page, folder, problems):
    (folder / "licences.txt").write_text("Cut sh")
    with serving(folder) as address:
        page = open_page(address, service_workers="allow")
        state = page.evaluate("""async () => {
          const { installing } = await navigator.serviceWorker.register("./service-worker.js");
          if (installing) await new Promise((resolve) => { installing.onstatechange = resolve; });
          return installing?.state ?? "redundant";
        }""")
        assert state == "redundant"
        assert not page.evaluate(STORED)
        expect(page.get_by_test_id("true-value-A")).to_have_text("-9.31")
    problems[:] = [problem for problem in problems if "licences.txt" not in problem]


def test_the_manifest_names_icons_that_exist(open_page, folder):
    page = open_page(ready=False)
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    icons = json.loads(manifest["data"])["icons"]
    assert {"192x192", "512x512"} <= {icon["sizes"] for icon in icons}
    assert all((folder / icon["src"]).is_file() for icon in icons)
