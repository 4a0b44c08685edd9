#!/usr/bin/env python3
"""Time what reads code or a patch, beside a plain merge of the `info` workload.

Source files are made to fit its lines. Each figure is a best time divided by the merge's.
"""

import argparse
import os
import subprocess
import tempfile
from pathlib import Path
from random import Random

from against import seconds_of
from compare import enter_workload
from workload import VERBS, WORDS

PATCHED_LINES, HUNK = 100_000, 20
COMMANDS = [
    "merge",
    "show",
    "show --format table --width 120 --color always",
    "show --format github",
    "show --format markdown",
    "merge --markers",
    "merge --patch change.diff",
]


def last_lines(inputs: Path) -> dict[str, int]:
    """The last measured line of each source, by its path from the project's top."""
    lasts: dict[str, int] = {}
    for shard in sorted(inputs.iterdir()):
        for section in shard.read_text().split("SF:/build/project/")[1:]:
            path, last = section.partition("\n")[0], section.rpartition("\nDA:")[2]
            lasts[path] = max(lasts.get(path, 0), int(last.partition(",")[0] if "," in last else 0))
    return lasts


def write_project(inputs: Path, top: Path) -> None:
    """Every tenth source has a marker, and the patch has hunks all over the first ones."""
    rng, patch, patched = Random(1), [], 0
    statements = [
        f"{'    ' * rng.randint(1, 4)}{rng.choice(WORDS)} = {rng.choice(VERBS)}{rng.choice(WORDS)}"
        f"({', '.join(rng.sample(WORDS, rng.randint(0, 4)))});\n"
        for _ in range(4096)
    ]
    for index, (path, last) in enumerate(sorted(last_lines(inputs).items())):
        lines = rng.choices(statements, k=last + 2)
        if index % 10 == 0:
            lines[last - 1] = "    abort(); // LCOV_EXCL_LINE\n"
        (top / path).parent.mkdir(parents=True, exist_ok=True)
        (top / path).write_text("".join(lines))
        starts = range(0, len(lines) - HUNK, 5 * HUNK)[: (PATCHED_LINES - patched) // HUNK]
        patch += [f"--- a/{path}\n+++ b/{path}\n"] if starts else []
        for done, start in enumerate(starts):
            patch.append(f"@@ -{start - done * HUNK},0 +{start + 1},{HUNK} @@\n")
            patch += ["+" + line for line in lines[start : start + HUNK]]
        patched += HUNK * len(starts)
    (top / "change.diff").write_text("".join(patch))
    subprocess.run("git init -q && git add lib", shell=True, cwd=top, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("covtab", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1.0)
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--cache", type=Path, default=Path(tempfile.gettempdir(), "covtab-bench"))
    args = parser.parse_args()
    covtab, args.cache = str(args.covtab.resolve()), args.cache.resolve()
    enter_workload("info", args)
    inputs = Path("in").resolve()
    top = args.cache / f"project-{args.seed}-{args.scale}"
    if not (top / ".git").exists():
        write_project(inputs, top)
    os.chdir(top)

    commands = [[covtab, *command.split(), str(inputs)] for command in COMMANDS]
    rounds = [[seconds_of(command)[0] for command in commands] for _ in range(args.runs)]
    bests = [min(times) for times in zip(*rounds)]
    print(f"{'':48}{'ms':>8}{'ratio':>7}{'MB out':>8}")
    for name, command, best in zip(COMMANDS, commands, bests):
        written = len(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
        print(f"{name:48}{best * 1e3:8.1f}{best / bests[0]:7.2f}{written / 1e6:8.1f}")


if __name__ == "__main__":
    main()
