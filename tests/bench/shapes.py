#!/usr/bin/env python3
"""See how covtab's time grows on inputs of awkward shapes, whether it gives a result or refuses.

Each shape is merged at one size and at ten times that, in an empty folder and in a git checkout
of its sources. The figures are the best wall times, so run it on an idle machine.
Exit status: 0 done, 1 a ratio is above its limit.
"""

import argparse
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from time import perf_counter

Inputs = Iterator[tuple[str, str]]  # names and texts

MOST_GROWTH = 12  # for ten times the input
MOST_FOR_JOINS = 3  # against a merge with --exact-paths
PAGE = """<html><head><title>LCOV - coverage.info - src/m.c - functions</title></head><body><table>
<tr><td class="headerItem">Current view:</td><td class="headerValue">
<a href="../index.html">top level</a> - <a href="index.html">src</a> - m.c<span>
(<a href="m.c.gcov.html">source</a> / functions)</span></td></tr>
<tr><td class="headerItem">Test:</td><td class="headerValue">coverage.info</td></tr></table>
<table><tr><td class="tableHead">Function Name</td><td class="tableHead">Hit count</td></tr>
<tr><td class="coverFn"><a href="m.c.gcov.html#2">m_open</a></td><td class="coverFnHi">1</td></tr>
</table></body></html>
"""


def section(path: str, names: list[str]) -> str:
    rows = [(2 + 7 * i, name) for i, name in enumerate(names)]
    functions = "".join(f"FN:{line},{name}\nFNDA:1,{name}\n" for line, name in rows)
    lines = "".join(f"DA:{line},1\n" for line, _ in rows)
    return f"SF:{path}\n{functions}{lines}end_of_record\n"


def modules(root: str, numbers: Iterable[int]) -> str:
    return "".join(section(f"{root}/src/m{k}.c", [f"m{k}_open", f"m{k}_close"]) for k in numbers)


def components(root: str, numbers: Iterable[int]) -> str:
    return "".join(section(f"{root}/c{k}/index.js", [f"C{k}", f"use{k}"]) for k in numbers)


def some(count: int, of: int) -> list[int]:
    return random.sample(range(of), count)


def shards(text: Callable[[int], str], name: str = "{}.info") -> Callable[[int], Inputs]:
    return lambda count: ((name.format(i), text(i)) for i in range(count))


def job(number: int) -> str:
    return f"/ci/job-{number}/app"


def package(number: int) -> str:
    return modules("/repo", [0]) + "".join(
        section(f"/repo/packages/p{number}/{part}/index.js", [f"{part}{number}_{f}" for f in "ab"])
        for part in ("ui", "api", "db", "lib", "util")
    )


def test_program(number: int) -> str:
    own = section(f"/repo/tests/t{number}/main.c", ["main", f"test{number}"])
    return modules("/repo", [0]) + own


def sites(count: int) -> Inputs:
    for i in range(count):
        yield f"{i}/coverage.info", modules("/ci/app", [i % 50])
        yield f"{i}/html/src/m.c.func.html", PAGE


def basename(count: int) -> Inputs:
    return ((f"{root}.info", components(f"/ci/{root}", range(count))) for root in "ab")


def halves(count: int) -> Inputs:
    return ((f"{i}.info", components("/ci", range(i, count, 2))) for i in (0, 1))


def big_file(lines: Iterable[int]) -> Inputs:
    records = "".join(f"DA:{line + 1},{line % 3}\n" for line in lines)
    yield "a.info", f"SF:/a/big.c\n{records}end_of_record\n"


def namesakes(count: int) -> Inputs:
    yield "a.info", section("/a/bundle.js", ["get"] * count)


# The smaller size, and the inputs of a size.
SHAPES: dict[str, tuple[int, Callable[[int], Inputs]]] = {
    "tiny": (1000, shards(lambda i: modules("/ci/app", some(3, 500)))),
    "roots": (300, shards(lambda i: modules(job(i), range(20)))),
    "sparse-roots": (300, shards(lambda i: modules(job(i), some(20, 400)))),
    "wide-roots": (30, shards(lambda i: modules(job(i), some(500, 2500)))),
    "far-roots": (300, shards(lambda i: modules(f"/job-{i}/app", range(20)))),
    "sites": (300, sites),
    "shared-core": (
        300,
        shards(lambda i: modules(job(i), [*range(4), *range(10 + 6 * i, 16 + 6 * i)])),
    ),
    "packages": (300, shards(package)),
    "two-roots": (
        300,
        shards(lambda i: components("/home/ci/app" if i % 2 else "/Users/ci/app", some(3, 2000))),
    ),
    "tests": (1000, shards(test_program)),
    "header": (
        300,
        shards(lambda i: modules(job(i), range(5)) + modules("/usr/include", range(100, 120))),
    ),
    "folders": (300, shards(lambda i: modules(".", some(3, 500)), "{}/lcov.info")),
    "basename": (2000, basename),
    "halves": (4000, halves),
    "lines": (100_000, lambda count: big_file(range(count))),
    "shuffled": (100_000, lambda count: big_file(400 * k for k in some(count, count))),
    "namesakes": (10_000, namesakes),
}


def write_inputs(inputs: Inputs, folder: Path) -> set[str]:
    """Gives the paths that the inputs name."""
    paths: set[str] = set()
    for name, text in inputs:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
        paths.update(line[3:] for line in text.splitlines() if line.startswith("SF:"))
    return paths


def make_checkout(paths: set[str], folder: Path) -> None:
    """Only git's list of the files is made, since their text plays no part."""
    files = {path.split("/app/")[-1] for path in paths if not path.startswith("/usr/")}
    for root in ("/repo/", "/ci/a/", "/ci/b/", "/ci/", "/a/", "./"):
        files = {file.removeprefix(root) for file in files}

    def git(*arguments: str, text: str = "") -> str:
        return subprocess.check_output(["git", *arguments], cwd=folder, input=text, text=True)

    git("init", "--quiet", "--template=")
    empty = git("hash-object", "-w", "--stdin").strip()
    git("update-index", "--index-info", text="".join(f"100644 {empty}\t{f}\n" for f in files))


def best_time(command: list[str], folder: Path, runs: int) -> tuple[float, bool]:
    """In milliseconds, and whether it was a refusal."""
    times = []
    for _ in range(runs):
        start = perf_counter()
        ran = subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        times.append(perf_counter() - start)
        if ran.returncode != 0 and b"--exact-paths" not in ran.stderr:
            sys.exit(f"{command} failed: {ran.stderr.decode()}")
    return min(times) * 1e3, ran.returncode != 0


def measure(covtab: Path, shape: str, runs: int) -> bool:
    """Prints the shape's two rows, and says whether they are within the limits."""
    size, inputs = SHAPES[shape]
    merge = [str(covtab), "merge", "shards"]
    rows: dict[str, list[float]] = {"alone": [], "checkout": []}
    refused = {}
    for count in (size, 10 * size):
        random.seed(1)
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            paths = write_inputs(inputs(count), folder / "shards")
            exact = best_time([*merge, "--exact-paths"], folder, runs)[0]
            for place, times in rows.items():
                if place == "checkout":
                    make_checkout(paths, folder)
                time, refused[place] = best_time(merge, folder, runs)
                times.append(time)
    holds = True
    for place, (small, large) in rows.items():
        growth, cost = large / small, large / exact
        fits = growth <= MOST_GROWTH and (shape != "wide-roots" or cost <= MOST_FOR_JOINS)
        print(
            f"{shape:14}{place:10}{size:7}{small:9.1f}{large:9.1f}{growth:8.1f}{cost:8.1f}",
            " refused" * refused[place] + " TOO SLOW" * (not fits),
            flush=True,
        )
        holds &= fits
    return holds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("covtab", type=Path)
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=list(SHAPES))
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    print(f"{'':24}{'N':>7}{'ms':>9}{'10 N, ms':>9}{'growth':>8}{'/exact':>8}")
    holds = [measure(args.covtab.resolve(), shape, args.runs) for shape in args.shapes]
    return 0 if all(holds) else 1


if __name__ == "__main__":
    sys.exit(main())
