"""Times Trodden and its peers side by side, on one thread, and prints Markdown tables."""

import argparse
import importlib
import os
import platform
import sys
from pathlib import Path

from bench.rows import Row

# "scale" is first because a child process inherits its parent's peak of memory.
PARTS = ("scale", "fits", "planning", "library", "routes", "readers", "start", "page")


def amount(value: float, unit: str) -> str:
    if unit == "s" and value < 1:
        value, unit = value * 1000, "ms"
    return f"{value:,.0f} {unit}" if value >= 100 else f"{value:.3g} {unit}"


def cells(row: Row) -> dict[str, str]:
    shown = {"Work": row.work, "Trodden": amount(row.ours, row.unit)}
    shown["In the browser"] = ""
    if row.browser is not None:  # its clock ticks every 0.1 ms
        shown["In the browser"] = amount(row.browser, row.unit) if row.browser else "< 0.1 ms"
    shown |= {
        "Beside": row.beside,
        "Its figure": "",
        "Ratio": "",
        "Goal": "",
        "Quality": row.quality,
    }
    if row.theirs is not None:
        ratio = row.theirs / row.ours
        shown |= {"Its figure": amount(row.theirs, row.unit), "Ratio": amount(ratio, "×")}
        if row.reach is not None:
            shown["Goal"] = f"{row.reach:g} ×, {'met' if ratio >= row.reach else 'MISSED'}"
    return shown


def table(rows: list[Row]) -> str:
    shown = [cells(row) for row in rows]
    columns = [name for name in shown[0] if any(row[name] for row in shown)]
    lines = [columns, ["---"] * len(columns), *([row[name] for name in columns] for row in shown)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def main() -> None:
    parser = argparse.ArgumentParser(prog="npm run bench --", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
    parts = parser.parse_args().parts or PARTS
    if unknown := set(parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    # Set before NumPy loads, here and in every peer.
    for library in ("OPENBLAS", "OMP", "MKL", "NUMBA"):
        os.environ[f"{library}_NUM_THREADS"] = "1"
    os.environ["XLA_FLAGS"] = "--xla_cpu_multi_thread_eigen=false intra_op_parallelism_threads=1"
    sys.path.append(str(Path(__file__).parents[1] / "tests"))  # its models and its site server

    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for part in parts:
        module = importlib.import_module(f"bench.{part}")
        title = str(module.__doc__).splitlines()[0].rstrip(".")
        rows = list(module.rows())
        print(f"\n### {title}\n\n{table(rows) if rows else 'Nothing to measure.'}", flush=True)


if __name__ == "__main__":
    main()
