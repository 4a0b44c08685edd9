"""What the benchmarks share: running covtab and its peers, checking answers, and the verdict."""

import argparse
import os
import re
import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NoReturn

Totals = dict[str, int]

CACHE = Path(tempfile.gettempdir(), "covtab-bench")
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
GIVE_UP = 3  # a peer this many times slower than the fastest peer is not run again


@dataclass
class Contender:
    name: str
    argv: list[str]
    needs: tuple[str, ...] = ()
    share: float = 1.0  # of the input that it is given
    times: list[float] = field(default_factory=list)
    cpu: list[float] = field(default_factory=list)
    peak_kib: int | None = None

    @property
    def best(self) -> float:
        return min(self.times) / self.share


def stop(status: int, message: str) -> NoReturn:
    print(message)
    sys.exit(status)


def run(contender: Contender, scratch: Path, keeps_output: bool = True) -> bytes:
    """Run once with standard output to a new file or none, note the times, and give the output."""
    output, errors, peak = scratch / "output", scratch / "errors", scratch / "peak"
    argv, gnu_time = contender.argv, shutil.which("time")
    measure = gnu_time and sys.platform == "linux" and not contender.times
    if measure:  # a direct child would report this script's memory as its own
        argv = [str(gnu_time), "-f", "%M", "-o", str(peak), *argv]
    encoded, environment = list(map(os.fsencode, argv)), os.environ | {"LC_ALL": "C"}
    output.unlink(missing_ok=True)
    with open(output if keeps_output else os.devnull, "wb") as out, errors.open("wb") as err:
        moves = [(os.POSIX_SPAWN_DUP2, out.fileno(), 1), (os.POSIX_SPAWN_DUP2, err.fileno(), 2)]
        start = time.perf_counter()
        child = os.posix_spawnp(argv[0], encoded, environment, file_actions=moves)
        _, status, usage = os.wait4(child, 0)
        contender.times.append(time.perf_counter() - start)
    contender.cpu.append(usage.ru_utime + usage.ru_stime)
    if status:
        print(errors.read_text(errors="replace")[-2000:], end="")
        code = os.waitstatus_to_exitcode(status)
        stop(1 if contender.name == "covtab" else 2, f"FAILED: {contender.name} exited with {code}")
    if measure:
        contender.peak_kib = int(peak.read_text())
    return output.read_bytes() if keeps_output else b""


def counter_totals(text: bytes) -> Totals:
    """Of a tracefile."""
    totals = {}
    for metric, pattern in (
        ("functions", rb"\nFNDA:(\d+),"),
        ("lines", rb"\nDA:\d+,(\d+)"),
        ("branches", rb"\nBRDA:.*,(\d+|-)"),
    ):
        hits = [0 if count == b"-" else int(count) for count in re.findall(pattern, text)]
        totals[f"{metric}_total"] = len(hits)
        totals[f"{metric}_hit"] = sum(map(bool, hits))
        totals[f"{metric}_sum"] = sum(hits)
    return totals


def verify(name: str, found: Totals, expected: Totals) -> None:
    wrong = [f"{key} is {found[key]}, not {n}" for key, n in expected.items() if found[key] != n]
    if wrong:
        stop(1 if name == "covtab" else 2, f"WRONG ANSWER from {name}: {'; '.join(wrong)}")


def installed(peers: list[Contender], required: bool) -> list[Contender]:
    """The peers that can run here. A required figure counts only against the fastest known one."""
    present = []
    for peer in peers:
        missing = [tool for tool in peer.needs if not shutil.which(tool)]
        if not missing:
            present.append(peer)
            continue
        print(f"MISSING PEER {peer.name}: install {' and '.join(missing)}")
        if required and peer is peers[0]:
            stop(2, f"NOT COMPARED: --require needs the fastest peer, {peer.name}")
    return present or stop(2, "NOT COMPARED: no peer is installed")


def judge(title: str, everyone: list[Contender], size: int, required: float | None) -> None:
    """covtab comes first, and the floor last."""
    covtab, *peers, floor = everyone
    fastest = min(peers, key=lambda peer: peer.best)
    print(f"{'':20}{'runs':>5}{'best ms':>10}{'CPU ms':>10}{'peak MiB':>10}{'MB/s':>8}", end="")
    print(f"{'speed/peer':>12}{'time/floor':>12}")
    for one in everyone:
        name = one.name if one.share == 1 else f"{one.name} (x{1 / one.share:.3g})"
        peak = "-" if one.peak_kib is None else f"{one.peak_kib / 1024:.1f}"
        print(
            f"{name:20}{len(one.times):5}{one.best * 1e3:10.2f}"
            f"{min(one.cpu) / one.share * 1e3:10.0f}{peak:>10}{size / one.best / 1e6:8.0f}"
            f"{fastest.best / one.best:12.2f}{one.best / floor.best:12.2f}"
        )
    ratio = fastest.best / covtab.best
    figure = f"{title}: {ratio:.2f}x the speed of {fastest.name}"
    figure += f", {covtab.best / floor.best:.2f}x the time of {floor.name}"
    if required is not None and ratio < required:
        stop(1, f"{figure}: UNDER the required {required:g}x")
    print(figure)


def add_workload_options(parser: argparse.ArgumentParser, seed: int = 1) -> None:
    parser.add_argument("--seed", type=int, default=seed)
    parser.add_argument("--scale", type=float, default=1.0)
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--cache", type=Path, default=CACHE, help="where workloads are kept")


def start_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("covtab", help="the program to time")
    parser.add_argument("--require", type=float, metavar="RATIO", help="the least figure to pass")
    add_workload_options(parser)
    return parser


def hold(
    compare: Callable[[argparse.Namespace, str, Path], None], parser: argparse.ArgumentParser
) -> None:
    """Gives `compare` the arguments, covtab's absolute path, and a scratch folder."""
    args = parser.parse_args()
    program = shutil.which(args.covtab) or stop(2, f"NOT COMPARED: cannot run {args.covtab}")
    for variable in "DUCKDB", "FASTCOV":
        if os.sep in os.environ.get(variable, ""):
            os.environ[variable] = os.path.abspath(os.environ[variable])
    with tempfile.TemporaryDirectory(prefix="covtab-contest-") as scratch:
        compare(args, os.path.abspath(program), Path(scratch))
