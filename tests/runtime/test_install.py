"""The four ways to install, each tried outside the checkout."""

import json
import os
import re
import shutil
import subprocess
import venv
import zipfile
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest

from site_server import ROOT, built_site

SCRIPTS = "Scripts" if os.name == "nt" else "bin"
EXPERTS_VALUE = """
import trodden
mdp, weights = trodden.Park.named("A").mdp(slip=0.2, discount=0.95), [-1, -2, -6, 10]
print(f"{trodden.evaluate(mdp, trodden.plan(mdp, weights).policy, weights):.6f}", trodden.__file__)
"""


def run(program, *args, **options):
    command = [shutil.which(program), *args]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def git_url(tmp_path_factory):
    """A repository of the source as it stands, with nothing built or installed."""
    copy = tmp_path_factory.mktemp("repository")
    author = ["-c", "user.name=Test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    git = ["git", f"--git-dir={copy / '.git'}", f"--work-tree={ROOT}", *author]
    run("git", "init", copy)
    run(*git, "add", "--all")
    run(*git, "commit", "--message=Source")
    return f"git+{copy.as_uri()}"


def test_the_wheel_is_pure_and_typed(wheel):
    assert wheel.name.endswith("-py3-none-any.whl")
    names = zipfile.ZipFile(wheel).namelist()
    assert "trodden/py.typed" in names
    assert all(re.fullmatch(r"trodden/.*\.(py|typed)|.*\.dist-info/.*", name) for name in names)


@pytest.mark.parametrize("source", ["wheel", "git_url"])
def test_pip_gives_the_library_and_command_without_node(source, request, tmp_path):
    venv.create(tmp_path / "venv", with_pip=True)
    programs = tmp_path / "venv" / SCRIPTS
    for name in ["git", "git-upload-pack"]:
        (programs / name).symlink_to(shutil.which(name))
    bare = {"cwd": tmp_path, "env": os.environ | {"PATH": str(programs)}}

    run(programs / "pip", "install", "--no-compile", request.getfixturevalue(source), **bare)
    value, path = run(programs / "python", "-c", EXPERTS_VALUE, **bare).split(maxsplit=1)
    assert value == "-9.312365"
    assert "site-packages" in path
    assert "predict" in run(programs / "trodden", "--help", **bare)


@pytest.fixture
def tarball(tmp_path):
    built_site()
    run("npm", "pack", "--ignore-scripts", "--pack-destination", tmp_path, cwd=ROOT)
    (packed,) = tmp_path.glob("*.tgz")
    return packed


@pytest.mark.parametrize("source", ["tarball", "git_url"])
def test_npm_gives_a_command_that_serves_the_page(source, request, tmp_path):
    (tmp_path / "package.json").write_text("{}")
    # A git install builds the site. It may reuse the runtime that this checkout has packed.
    cache = ROOT / os.environ.get("TRODDEN_CACHE", ".cache")
    env = os.environ | {"TRODDEN_CACHE": str(cache)}
    run("npm", "install", request.getfixturevalue(source), cwd=tmp_path, env=env)

    command = [shutil.which("npx"), "--no", "--", "trodden-lab", "--port", "0"]
    with psutil.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]

            def get(path):
                return build_opener(ProxyHandler({})).open(address + path).read()

            assert b"<title>Trodden</title>" in get("")
            listed = re.match(rb"const BUILD = (.*);", get("service-worker.js"))[1]
            sizes = {path: len(get(path)) for path in json.loads(listed)["files"]}
        finally:
            for process in [*server.children(recursive=True), server]:
                process.kill()
    assert all(sizes.values())
    assert sum(path.startswith("runtime/") for path in sizes) == 4


def test_the_site_carries_the_licence_of_all_it_bundles():
    text = (built_site() / "licences.txt").read_text(encoding="utf-8")
    pins = re.findall(r"^([\w-]+)==", (ROOT / "tools/runtime/wheels.txt").read_text(), re.M)
    sources = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("app/**/*.ts*"))
    imported = set(
        re.findall(r'^import (?!type).* from "((?:@[\w-]+/)?\w[\w-]*)["/]', sources, re.M)
    )
    assert {"preact", "fflate"} <= imported
    for name in pins:
        assert f"\n{name.replace('-', '_')}-" in text
    for name in imported:
        assert f"\n{name} " in text
    assert "Mozilla Public License Version 2.0" in text
    assert "PYTHON SOFTWARE FOUNDATION LICENSE" in text
    assert "SIL OPEN FONT LICENSE" in text.upper()


def test_the_lock_file_names_no_download_address():
    packages = json.loads((ROOT / "package-lock.json").read_text())["packages"]
    assert [name for name, package in packages.items() if "resolved" in package] == []
