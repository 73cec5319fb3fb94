"""Past a limit, a file is refused by a process that has little memory and time to spare."""

import io
import os
import struct
import subprocess
import sys
import zlib

import png
import pytest

from trodden.formats import limits

resource = pytest.importorskip("resource")

MEMORY, SECONDS = 600 * 2**20, 10
GRID = "ncols {}\nnrows {}\nxllcorner 0\nyllcorner 0\ncellsize 1\n"


def image(width, height, megabytes):
    """A header, and zeros that unpack to the given size."""
    packer = zlib.compressobj()
    first, again = (packer.compress(bytes(2**20)) + packer.flush(zlib.Z_FULL_FLUSH) for _ in "ab")
    header = struct.pack("!2I5B", width, height, 8, 0, 0, 0, 0)
    file = io.BytesIO()
    png.write_chunks(
        file, [(b"IHDR", header), (b"IDAT", first + again * megabytes), (b"IEND", b"")]
    )
    return file.getvalue()


CASES = {
    "image pixels": ("--map", lambda: image(100_000, 100_000, 1), "the limit of 64,000,000"),
    "image side": ("--map", lambda: image(1, 60_000_000, 120), "the limit of 100,000"),
    "image bomb": ("--map", lambda: image(10, 10, 4000), "does not match its header"),
    "grid cells": ("--map", lambda: GRID.format(10**6, 10**6) + "1", "the limit of 64,000,000"),
    "grid's promise": ("--map", lambda: GRID.format(8000, 8000) + "1", "there are only 1"),
    "grid's excess": ("--map", lambda: GRID.format(2, 2) + "1 " * 20_000_000, "there are more"),
    "park cells": ("--map", lambda: ("P" * 3000 + "\n") * 3000, "4,194,304"),
    "points": ("--walks", lambda: "id,x,y\n" + "1,2,3\n" * 5_001_000, "the limit of 5,000,000"),
    "columns": ("--walks", lambda: "id,x,y" + ",a" * 5000 + "\n1,2,3", "the limit of 1,000"),
    "line": ("--walks", lambda: "id,x,y\n" + "ab," * 10**7, "line 2: has more characters"),
    "open quote": ("--walks", lambda: 'id,x,y\n"' + "1,2,3\n" * 10**6, "line 2: a quotation mark"),
    "JSON nesting": ("--walks", lambda: '{"a":' + "[" * 10**7, "nesting than the limit of 64"),
    "JSON lists": ("--walks", lambda: '{"a":[' + "[]," * 6_000_000, "the limit of 5,000,000"),
    "XML nesting": ("--walks", lambda: "<a>" * 5_000_000, "nesting than the limit of 64"),
    "XML tracks": ("--walks", lambda: "<a>" + "<trk/>" * 200_000 + "</a>", "holds no tracks"),
    "legend rows": ("--legend", lambda: "value,name\n" + "1,a\n" * 10**6, "the limit of 25,600"),
}


def refusal(folder, option, path):
    (folder / "park.txt").write_text("PPG\nGGX\n")
    (folder / "walks.csv").write_text("id,x,y\n1,0,0\n1,2,1\n")
    files = {"--map": "park.txt", "--walks": "walks.csv", option: path}

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))

    outcome = subprocess.run(
        [
            sys.executable,
            "-m",
            "trodden",
            "fit",
            *(word for pair in files.items() for word in pair),
        ],
        cwd=folder,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        preexec_fn=cap,
        capture_output=True,
        text=True,
    )
    assert (outcome.returncode, outcome.stderr.count("\n")) == (1, 1), outcome.stderr
    assert outcome.stderr.startswith(f"trodden: {path}")
    return outcome.stderr


@pytest.mark.parametrize("case", CASES)
def test_too_much_is_refused(tmp_path, case):
    option, make, message = CASES[case]
    content = make()
    (tmp_path / "file").write_bytes(content.encode() if isinstance(content, str) else content)
    assert message in refusal(tmp_path, option, "file")


def test_a_huge_file_is_refused_unread(tmp_path):
    with open(tmp_path / "file", "wb") as file:
        file.truncate(4 * limits.FILE_BYTES)
    assert "larger than the limit of 256 MB" in refusal(tmp_path, "--walks", "file")
