"""Invented projects whose true totals are known, and the reports that their runs would write.

Each kind is a function that fills a world. worlds_test.py judges what covtab makes of them.
"""

import random
from collections import defaultdict
from dataclasses import dataclass, field
from posixpath import basename, join

WORDS = """alloc audit batch cache cart chunk clock codec config cursor digest entry event field
frame graph index journal label layout ledger lexer limit mail matrix meter node order packet page
parser pool price query queue range record route rule schema scope shape socket stock store stream
table task token tree""".split()
VERBS = """add build check close copy drop find flush load make open parse read reset save scan
write""".split()
ROOTS = ["/home/runner/work/app/app", "/Users/runner/work/app/app", "D:\\a\\app\\app",
         "/builds/team/app", "/src"]
SUFFIXES = {"c": ".c", "js": ".js", "py": ".py"}


@dataclass(frozen=True)
class Code:
    """What a file holds. Copies of a file share one."""

    functions: tuple[tuple[str, int], ...]
    lines: tuple[int, ...]
    mark: int


Files = dict[str, Code]  # by the path from the checkout's top, or an absolute path outside it


@dataclass
class World:
    random: random.Random
    language: str
    files: Files = field(default_factory=dict)
    reports: dict[str, str] = field(default_factory=dict)
    hit: dict[tuple[str, str, int], bool] = field(default_factory=lambda: defaultdict(bool))
    stages: list[list[str]] = field(default_factory=list)
    has_sibling_roots: bool = False

    def code(self, first: str | None = None) -> Code:
        functions, lines, line = [], [], self.random.randint(1, 9)
        for number in range(self.random.randint(4, 9)):
            name = "_".join(self.random.choice(words) for words in (VERBS, WORDS, WORDS))
            if self.language == "js" and self.random.random() < 0.5 and number > 1:
                name = f"(anonymous_{number})"
            functions.append((first if first and number == 0 else name, line))
            for _ in range(self.random.randint(3, 9)):
                lines.append(line)
                line += self.random.randint(1, 3)
            line += self.random.randint(2, 6)
        named = () if self.language == "py" else tuple(dict(functions).items())
        return Code(named, tuple(lines), self.random.getrandbits(32))

    def add(self, files: Files) -> Files:
        self.files |= files
        return files

    def folder(self, path: str, count: int) -> Files:
        """Adds `count` new files."""
        words = self.random.sample(WORDS, count)
        return self.add({join(path, word + SUFFIXES[self.language]): self.code() for word in words})

    def copy(self, files: Files, path: str) -> Files:
        return self.add({join(path, basename(name)): code for name, code in files.items()})

    def entry(self, path: str) -> Files:
        """Adds the file that every program or package has under one name."""
        return self.add({join(path, f"main{SUFFIXES[self.language]}"): self.code(first="main")})

    def some(self, files: Files, share: float) -> Files:
        return dict(self.random.sample(sorted(files.items()), max(1, round(len(files) * share))))

    def run(self, report: str, root: str, files: Files, base: str = "") -> None:
        """Appends a run to a report. Paths start with `root`, or without one below `base`."""
        text = []
        for path, code in files.items():
            written = join(root, path.removeprefix(base))
            text.append("SF:" + (written.replace("/", "\\") if "\\" in written else written))
            called = {line: self.random.random() < 0.4 for line in code.lines}
            for name, line in code.functions:
                text += [f"FN:{line},{name}", f"FNDA:{int(called[line])},{name}"]
                self.hit[path, "function", line] |= called[line]
            for line in code.lines:
                text.append(f"DA:{line},{int(called[line])}")
                self.hit[path, "line", line] |= called[line]
            text.append("end_of_record")
        self.reports[report] = self.reports.get(report, "") + "\n".join(text) + "\n"

    def roots(self) -> list[str]:
        count = self.random.randint(2, 4)
        self.has_sibling_roots = self.random.random() < 0.5
        siblings = [f"/ci/job-{number}/app" for number in range(count)]
        return siblings if self.has_sibling_roots else self.random.sample(ROOTS, count)

    def totals(self) -> list[int]:
        """Functions hit and in all, and then lines."""
        hits = ([hit for key, hit in self.hit.items() if key[1] == kind]
                for kind in ("function", "line"))
        return [figure for kind in hits for figure in (sum(kind), len(kind))]


def runners(world: World) -> None:
    """Whole test runs in different checkouts, with system headers."""
    own = world.folder("src", 8) | world.folder("src/util", 4)
    system = world.folder("/usr/include", 5)
    for number, root in enumerate(world.roots()):
        world.run(f"shards/{number}.info", root, world.some(own, 0.85) | world.some(system, 0.6))


def platforms(world: World) -> None:
    """Each runner builds its own folder under src/os, and those folders are alike."""
    own, first = world.folder("src", 8), world.folder("src/os/os0", 2)
    for number, root in enumerate(world.roots()):
        platform = world.copy(first, f"src/os/os{number}")
        world.run(f"shards/{number}.info", root, own | platform)


def vendored(world: World) -> None:
    """The project holds two copies of a library."""
    first = world.folder("client/zip", 3)
    own = world.folder("src", 8) | first | world.copy(first, "server/zip")
    for number, root in enumerate(world.roots()[: world.random.randint(1, 3)]):
        world.run(f"shards/{number}.info", root, own)


def relative(world: World) -> None:
    """One tool writes relative paths, and the others absolute ones."""
    own = world.folder("src", 6) | world.folder("lib", 3)
    for number, root in enumerate(["", *world.roots()]):
        world.run(f"shards/{number}.info", root, own)


def packages(world: World) -> None:
    """Each package of a monorepo has a report, with absolute paths. Files of one name differ."""
    for name in world.random.sample(WORDS, 4):
        folder = f"packages/{name}/src"
        world.run(f"shards/{name}.info", "/repo", world.entry(folder) | world.folder(folder, 6))


def sparse(world: World) -> None:
    """Each shard has its own root, and reports only the few files that its tests load."""
    own = world.folder("src", 30)
    for number in range(world.random.randint(3, 12)):
        world.run(f"shards/{number}.info", f"/ci/job-{number}/app", world.some(own, 0.25))


def boards(world: World) -> None:
    """One checkout is built once for each board, and the boards' folders are alike."""
    own, first = world.folder("src", world.random.randint(1, 6)), world.folder("boards/b0", 3)
    for number in range(3):
        board = world.copy(first, f"boards/b{number}")
        world.run(f"shards/{number}.info", "/fw", own | board)


def services(world: World) -> None:
    """Each service has its own main file, its own report and its own copy of a library."""
    first = world.folder("client/vendor", world.random.randint(1, 12))
    for name in ("client", "server"):
        library = world.copy(first, f"{name}/vendor")
        world.run(f"shards/{name}.info", "/repo", world.entry(name) | library)


def concatenated(world: World) -> None:
    """Runs from several checkouts were put into one file by cat or lcov -a."""
    own = world.folder("src", 8)
    for root in world.roots():
        world.run("shards/all.info", root, world.some(own, 0.9))


def staged(world: World) -> None:
    """Shards are merged in groups, and then the groups."""
    own, roots = world.folder("src", 8), world.roots()
    for number in range(6):
        world.run(f"shards/{number}.info", roots[number % len(roots)], own)
    options = world.random.choice([[], ["--exact-paths"]])
    world.stages = [[*options, *(f"shards/{n}.info" for n in group)] for group in ("012", "345")]


def shared_cache(world: World) -> None:
    """Jobs of one machine have their own checkouts, and share the headers of a package cache."""
    own = world.folder("src", 8)
    cache = world.folder("/home/ci/cache/include", world.random.randint(1, 20))
    for number in range(3):
        world.run(f"shards/{number}.info", f"/home/ci/job-{number}", own | cache)


def monorepo(world: World) -> None:
    """Each package's report has paths from the package, and one report has them from the top."""
    every: Files = {}
    for name in world.random.sample(WORDS, 3):
        base = f"packages/{name}/"
        own = world.entry(f"{base}src") | world.folder(f"{base}src", 5)
        place = world.random.choice(["", "coverage/", "coverage/unit/"])
        world.run(f"{base}{place}lcov.info", "", own, base)
        every |= own
    if world.random.random() < 0.5:
        world.run("e2e/coverage/lcov.info", "", world.some(every, 0.7))


def scattered(world: World) -> None:
    """Each job has its own root and tests one package. All hold the same generated files."""
    first = world.folder("packages/p0/generated", 2)
    for number in range(4):
        base = f"packages/p{number}"
        own = world.entry(base) | world.folder(f"{base}/src", 5)
        own |= world.copy(first, f"{base}/generated")
        world.run(f"shards/{number}.info", f"/ci/job-{number}/repo", own)


def generated(world: World) -> None:
    """Most of one shard's files were made on its runner, and are not in the checkout."""
    own, made = world.folder("src", 4), world.folder("build/gen", 9)
    world.files = dict(own)
    for number, root in enumerate(world.roots()):
        world.run(f"shards/{number}.info", root, own if number else own | made)


def piled(world: World) -> None:
    """Sparse shards from sibling roots were put into one file."""
    own = world.folder("src", 12)
    for number in range(3):
        world.run("shards/all.info", f"/ci/job-{number}/app", world.some(own, 0.6))


def downloaded(world: World) -> None:
    """Services share a library. Their relative reports lie in their folders, or were downloaded."""
    first, place = world.folder("client/vendor", 3), world.random.choice(["", "artifacts/"])
    for name in ("client", "server"):
        own = world.entry(name) | world.folder(f"{name}/{name}", 1)
        own |= world.copy(first, f"{name}/vendor")
        world.run(f"{place}{name}/lcov.info", "", own, f"{name}/")


def climbing(world: World) -> None:
    """Builds in folders of their own write paths that climb out of them."""
    own = world.folder("src", 6) | world.folder("lib", 3)
    for number, root in enumerate(["..", "../..", world.random.choice(ROOTS)]):
        world.run(f"shards/{number}.info", root, world.some(own, 0.9))


def flat(world: World) -> None:
    """The sources lie at the top, and each example has a main file as the top has."""
    own = world.entry("") | world.folder("", 4)
    for name in world.random.sample(WORDS, 2):
        own |= world.entry(f"examples/{name}")
    for number, root in enumerate(world.roots()):
        world.run(f"shards/{number}.info", root, own)


def nested(world: World) -> None:
    """The project's folders repeat the names of its roots, and of each other."""
    own: Files = {}
    for folder in ("src", "app/src", "app/app/src"):
        own |= world.entry(folder) | world.folder(folder, 3)
    for number, root in enumerate(world.roots()):
        world.run(f"shards/{number}.info", root, own)


def dependencies(world: World) -> None:
    """Packages that git does not track have files of the project's names, with other code."""
    own = world.entry("src") | world.folder("src", 3)
    others = {f"node_modules/{name}/{path}": world.code() for name in "ab" for path in own}
    for number, root in enumerate(world.roots()):
        world.run(f"shards/{number}.info", root, own | world.some(others, 0.9))


def respelled(world: World) -> None:
    """A tool on Windows writes a folder in another case."""
    own = world.folder("src", 6)
    for number, root in enumerate(world.roots()):
        world.run(f"shards/{number}.info", root, own)
    world.run("shards/other.info", "D:\\a\\app\\app", world.some(own, 0.7))
    world.run("shards/cased.info", "d:\\a\\app\\app", world.some(own, 0.7))
    world.reports["shards/cased.info"] = world.reports["shards/cased.info"].replace("src", "Src")


def staged_packages(world: World) -> None:
    """The reports of a monorepo's packages are merged in groups, and then the groups."""
    monorepo(world)
    reports = sorted(world.reports)
    world.stages = [reports[:2], reports[2:]]


def lone_files(world: World) -> None:
    """A downloaded report has only the file that every package has, so nothing places it."""
    first, second = (f"packages/{name}/" for name in world.random.sample(WORDS, 2))
    own = world.entry(f"{first}src") | world.folder(f"{first}src", 3)
    world.run("artifacts/1.info", "", own, first)
    world.run("artifacts/2.info", "", world.entry(f"{second}src"), second)


def installed(world: World) -> None:
    """Tests run against copies of a package, which each environment installs in the checkout."""
    own, tests = world.folder("src/shop", 6), world.folder("tests", 2)
    for number in range(2):
        report, site = f"shards/{number}.info", f"/repo/.tox/{number}/site-packages"
        world.run(report, "/repo", own | tests)
        world.reports[report] = world.reports[report].replace("/repo/src", site)


def mixed(world: World) -> None:
    """Shards see any part of a project whose packages share the names of files."""
    names, own = world.random.sample(WORDS, 5), {}
    for folder in ("src", "packages/a/src", "packages/b/src", "tools"):
        for name in world.random.sample(names, 3):
            own[f"{folder}/{name}{SUFFIXES[world.language]}"] = world.code()
    world.files |= own
    roots = ["", *world.roots()]
    for number in range(world.random.randint(2, 5)):
        part = world.some(own, world.random.choice([0.1, 0.3, 0.9]))
        world.run(f"shards/{number}.info", world.random.choice(roots), part)


# In their checkout, and without it unless their roots lie below one folder, these must be right.
CLEAR = (runners, platforms, vendored, relative, packages, flat, nested, dependencies)

# These may be refused without their checkout.
DOUBTFUL = (sparse, boards, services, concatenated, staged, shared_cache, monorepo, scattered,
            generated, piled, downloaded, climbing, respelled, staged_packages)

# These may be refused in it too, since its list of files does not place all their paths.
UNPLACED = (lone_files, installed, mixed)
