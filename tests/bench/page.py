#!/usr/bin/env python3
"""Measure the HTML report: writing it beside genhtml, opening it, and scrolling a long file.

The project has 2,000 files of 250 lines, all of them measured. Needs Chromium, and Linux's /proc.
"""

import argparse
import contextlib
import importlib
import os
import random
import shutil
import statistics
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from against import seconds_of

sys.path.append(str(Path(__file__).resolve().parents[1] / "browser"))
chromium = importlib.import_module("chromium")

FRAMES, PIXELS_PER_FRAME = 300, 100
SCROLL = f"""(async () => {{
    const times = [];
    for (let frame = 0; frame <= {FRAMES}; frame++) {{
        scrollBy(0, {PIXELS_PER_FRAME});
        times.push(await new Promise(requestAnimationFrame));
    }}
    return times.slice(1).map((time, index) => time - times[index]);
}})()"""


def write_source(path: Path, length: int, chance: random.Random) -> str:
    """Returns its section of a tracefile. Every tenth line has branches."""
    text, records = [], [f"SF:{path}"]
    for line in range(1, length + 1):
        hits = chance.choice([0, 1, 1, 12, 12, 340, 56000])
        records.append(f"DA:{line},{hits}")
        if line % 25 == 1:
            name = f"{path.stem}_step_{line}"
            text.append(f"static int {name}(struct state *state) {{")
            records += [f"FN:{line},{name}", f"FNDA:{hits},{name}"]
        elif line % 10 == 0:
            text.append(f"    if (state->items[{line}] < limit && !done)")
            taken = [str(count) if hits else "-" for count in (hits, chance.choice([0, hits]))]
            records += [f"BRDA:{line},0,{number},{count}" for number, count in enumerate(taken)]
        else:
            text.append(f"        total += weigh(state, {chance.randrange(10**6)});")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(text) + "\n")
    return "\n".join([*records, "end_of_record\n"])


def write_inputs(files: int) -> None:
    chance, top = random.Random(1), Path.cwd()
    paths = [top / f"src/part{n % 10}/unit{n // 10 % 8}/file{n}.c" for n in range(files)]
    Path("project.info").write_text("".join(write_source(path, 250, chance) for path in paths))
    Path("long.info").write_text(write_source(top / "long.c", 20_000, chance))


def processor_seconds(top: int) -> dict[int, float]:
    """Of a process and of all below it."""
    fields = {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):  # it has just ended
            fields[int(path.parent.name)] = path.read_text().rpartition(")")[2].split()
    family = [top]
    for parent in family:
        family += [process for process, stat in fields.items() if int(stat[1]) == parent]
    tick = 1 / os.sysconf("SC_CLK_TCK")
    return {process: tick * sum(map(int, fields[process][11:13])) for process in family}


def cost_of(browser: Any, action: Callable[[], object]) -> float:
    """The CPU time of all the browser's processes, until the result has been drawn."""
    before = processor_seconds(browser.process.pid)
    action()
    browser.next_frame()
    after = processor_seconds(browser.process.pid)
    return sum(seconds - before.get(process, 0) for process, seconds in after.items())


def measure_writing(covtab: str, runs: int, with_genhtml: bool) -> None:
    command = [covtab, "merge", "--quiet", "--source-root", ".", "-o"]
    seconds_of([*command, "long.html", "long.info"])
    times = []
    for _ in range(runs):
        Path("project.html").unlink(missing_ok=True)  # genhtml has no old site to remove either
        times.append(seconds_of([*command, "project.html", "project.info"]))
    wall, processors = (statistics.median(run[clock] for run in times) for clock in (0, 1))
    size = Path("project.html").stat().st_size
    print(f"covtab writes {size / 1e6:.1f} MB in {wall:.3f} s, {processors:.3f} s of CPU")
    if with_genhtml:
        theirs = seconds_of(["genhtml", "-q", "--branch-coverage", "-o", "site", "project.info"])
        print(f"genhtml takes {theirs[0]:.1f} s, {theirs[1]:.1f} s of CPU: "
              f"{theirs[0] / wall:.0f} and {theirs[1] / processors:.0f} times as long")


def measure_reading(browser: Any, runs: int) -> None:
    def opening(name: str, address: str = "") -> float:
        browser.open("about:blank")
        return cost_of(browser, lambda: browser.open(Path(name).resolve().as_uri() + address))

    browser.display()
    opening("long.html")  # lets the browser finish starting
    for title, page in [("the project", ["project.html"]),
                        ("20,000 lines", ["long.html", "#path=long.c"])]:
        cost = statistics.median(opening(*page) for _ in range(runs))
        print(f"opening {title} takes {cost:.2f} s of CPU")
    frames: list[float] = []
    cost = cost_of(browser, lambda: frames.extend(sorted(browser.evaluate(SCROLL))))
    print(f"scrolling them by {PIXELS_PER_FRAME} pixels takes {cost / FRAMES * 1e3:.1f} ms of CPU; "
          f"the median frame lasts {frames[FRAMES // 2]:.1f} ms, "
          f"and 99 % at most {frames[FRAMES * 99 // 100]:.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("covtab", type=Path)
    parser.add_argument("--files", type=int, default=2000)
    parser.add_argument("--runs", type=int, default=5, help="genhtml runs only once")
    parser.add_argument("--no-genhtml", action="store_true")
    args = parser.parse_args()
    covtab = str(args.covtab.resolve())
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        os.chdir(scratch)
        write_inputs(args.files)
        measure_writing(covtab, args.runs, not args.no_genhtml and bool(shutil.which("genhtml")))
        browser = chromium.Chromium(Path(scratch, "profile"))
        try:
            measure_reading(browser, args.runs)
        finally:
            browser.close()


if __name__ == "__main__":
    main()
