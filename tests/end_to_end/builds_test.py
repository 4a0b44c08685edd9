"""Build folders, against the gcov of the compiler that made them."""

import re
import shutil
from collections import Counter
from itertools import chain

from support import FIXTURES, CommandTest, figures_in, main, needs, totals_in

REPORTS = FIXTURES / "reports"
AS_GCOV_COUNTS = ("--external", "--no-markers", "--no-demangle", "--exact-paths")


def facts(tracefile):
    """The records, less what gcov has no word for: end lines, blocks, totals and `-`."""
    found = []
    for kind, fields in re.findall(r"(?m)^(SF|FN|FNDA|DA|BRDA|MCDC):(.*)$", tracefile):
        if kind == "SF":
            source = fields
        elif kind == "FN":
            fields = re.sub(r",\d+,", ",", fields)
        elif kind == "BRDA":
            fields = re.sub(r",(e?)\d+,", r",\1,", fields).replace("-", "0")
        elif kind == "MCDC":
            fields = re.sub(r"([tf]),[1-9]\d*,", r"\1,1,", fields)
        found.append((source, kind, fields))
    return sorted(found)


class Fixtures(CommandTest):
    def read(self, folder):
        return facts(self.covtab("merge", *AS_GCOV_COUNTS, "--format", "lcov", folder).stdout)

    def test_each_build_gives_the_answer_of_its_gcov(self):
        answers = [*REPORTS.glob("objects/*.info"), *REPORTS.glob("gcov-*/*.info")]
        self.assertGreater(len(answers), 7)
        for answer in answers:
            with self.subTest(answer):
                self.assertEqual(self.read(answer.with_suffix("")), facts(answer.read_text()))

    def test_json_and_text_give_what_the_objects_give(self):
        name = "gcc15-cpp-conditions"
        answer = (REPORTS / "objects" / f"{name}.info").read_text()
        self.assertEqual(self.read(REPORTS / "gcov-json" / name), facts(answer))
        relative = answer.replace("SF:/home/ci/demo/", "SF:../")
        self.assertEqual(self.read(REPORTS / "gcov-text" / name), facts(relative))

    def test_gccs_and_clangs_branches_are_not_added_up(self):
        def branches(*builds):
            folders = [REPORTS / "objects" / build for build in builds]
            ran = self.covtab("summary", "--include", "*/loops.c", *folders)
            return int(totals_in(ran.stdout)[-1]), ran.stderr

        (gcc, _), (clang, _) = branches("gcc8-c"), branches("clang14-c")
        both, notes = branches("gcc8-c", "clang14-c")
        self.assertLess(both, gcc + clang - min(gcc, clang) // 2)
        self.assertIn("lower bound", notes)


def count_listings(text):
    """Adds up what `gcov -b -c --stdout` prints, by file name, metric and key."""
    counts = Counter()
    in_member = after_rule = False
    for row in text.splitlines():
        if after_rule:
            in_member = bool(re.fullmatch(r"\S+:", row))
        after_rule = row.startswith("-----")
        if match := re.match(r" *-: *0:Source:(.*)", row):
            source = match[1]
        elif match := re.match(r" *(\d+|#+|=+)\*?: *(\d+):", row):
            line, position = match[2], 0
            is_sum = match[1].isdigit() and not in_member
            counts[source, "lines", line] += int(match[1]) if is_sum else 0
        elif match := re.match(r"function (\S+) called (\d+)", row):
            counts[source, "functions", match[1]] += int(match[2])
        elif match := re.match(r"branch +\d+ (?:taken (\d+))?", row):
            counts[source, "branches", (line, position)] += int(match[1] or 0)
            position += 1
    return counts


class Project(CommandTest):
    def summary(self, *arguments, **options):
        """Hit and total of functions, lines and branches, for each source."""
        rows = self.covtab("summary", "--no-header", *arguments, **options).stdout.splitlines()
        return {row.partition("\t")[0]: [int(cell or 0) for cell in figures_in(row)]
                for row in rows[:-1]}

    def build(self, c, cxx):
        shutil.copytree(FIXTURES / "programs" / "project", self.folder / "project")
        options = [f"-DCMAKE_C_COMPILER={c}", f"-DCMAKE_CXX_COMPILER={cxx}"]
        options += ["-DCMAKE_C_FLAGS=--coverage", "-DCMAKE_CXX_FLAGS=--coverage"]
        self.run_program("cmake", "-S", "project", "-B", "build", *options)
        self.run_program("cmake", "--build", "build")
        self.shell("build/digits && build/shelf && build/shelf")

    def check_against(self, *gcov):
        notes = sorted(self.folder.glob("build/CMakeFiles/*.dir/**/*.gcno"))
        runs = [self.run_program(*gcov, "-b", "-c", "--stdout", path) for path in notes]
        expected = {}
        for (source, metric, _), hits in count_listings("".join(r.stdout for r in runs)).items():
            if source.startswith(str(self.folder)):
                column = 2 * ["functions", "lines", "branches"].index(metric)
                expected.setdefault(source, [0] * 6)[column] += hits > 0
                expected[source][column + 1] += 1
        self.assertEqual(len(expected), 4)
        self.assertEqual(self.summary("--no-markers", "--no-demangle", "build"), expected)
        expected[f"{self.folder}/project/src/digits.c"][3] -= 1  # a marker drops a missed line
        self.assertEqual(self.summary("build"), expected)
        folder = f"{self.folder}/project/src"
        for option in f"--strip-prefix={folder}", f"--substitute={folder}=lib/":
            self.assertCountEqual(self.summary(option, "build").values(), expected.values())

    @needs("cmake", "make", "gcc", "g++", "gcov", "genhtml")
    def test_gcc_through_cmake(self):
        self.build("gcc", "g++")
        self.check_against("gcov")

        totals = self.summary("build")
        is_old = "version 1." in self.run_program("genhtml", "--version").stdout
        self.covtab("merge", *["--lcov1"] * is_old, "-o", "build/all.info", "build")
        self.assertEqual(self.summary("build/all.info"), totals)
        ran = self.run_program("genhtml", "--branch-coverage", "-o", "site", "build/all.info")
        sums = [sum(column) for column in zip(*totals.values())]
        self.assertIn(f"({sums[2]} of {sums[3]} lines)", ran.stdout)
        if is_old:  # a newer one counts the instances of a template as one
            self.assertIn(f"({sums[0]} of {sums[1]} functions)", ran.stdout)
            self.assertIn(f"({sums[4]} of {sums[5]} branches)", ran.stdout)

        again = self.covtab("merge", "build")
        self.assertIn("all.info: note: it is passed over", again.stderr)
        self.assertIn("main\t2\t", again.stdout)

    @needs("cmake", "make", "clang", "clang++", "llvm-cov")
    def test_clang_through_cmake(self):
        self.build("clang", "clang++")
        self.check_against("llvm-cov", "gcov")

    @needs("clang", "git")
    def test_a_compiler_that_records_no_folder_may_have_run_in_several(self):
        self.write("top/x.h", "static inline int same(int n)\n{\n    return n;\n}\n")
        for folder, up, name in ("a", "..", "main"), ("b/c", "../..", "other"):
            code = f'#include "{up}/x.h"\nint {name}(void)\n{{\n    return same(0);\n}}\n'
            self.write(f"top/{folder}/util.c", code)
            self.shell(f"cd top/{folder} && clang --coverage -c util.c")
        self.shell("cd top && clang --coverage a/util.o b/c/util.o && ./a.out && mkdir ../away")
        top = self.folder / "top"

        def check(*arguments, cwd, root=""):
            rows = self.summary(*arguments, cwd=cwd)
            calls = {source.replace(root, "", 1): row[:2] for source, row in rows.items()}
            self.assertEqual(calls, {"a/util.c": [1, 1], "b/c/util.c": [0, 1], "x.h": [1, 1]})

        check(".", cwd=top)
        check(top, cwd=self.folder / "away", root=f"{top}/")
        self.shell("cd top && git init -q && git add x.h a/util.c")
        check(".", cwd=top)

        self.shell("rm top/x.h top/a/util.c top/b/c/util.c")
        ran = self.covtab("summary", top, cwd=self.folder / "away", status=2)
        self.assertIn("util.c", ran.stderr)

    @needs("clang", "git")
    def test_a_compiler_that_records_no_folder_may_have_run_in_other_checkouts(self):
        code = "int one(void)\n{\n    return 0;\n}\nint main(void)\n{\n    return one();\n}\n"
        self.write("app/src/main.c", code)
        self.shell("cd app && git init -q && git add . && git commit -qm Start && mkdir ../away")
        for job in "1", "2", "app/3":
            self.shell(f"git clone -q app {job} && mkdir {job}/out && cd {job}/out && "
                       "clang --coverage ../src/main.c && ./a.out")
        rows = self.summary("../1", "../2", "3", "--source-root", ".", cwd=self.folder / "app")
        self.assertEqual({source: row[:2] for source, row in rows.items()}, {"src/main.c": [2, 2]})
        ran = self.covtab("summary", "../1", "../2", cwd=self.folder / "away", status=2)
        self.assertIn("may be one file or two", ran.stderr)
        strips = re.findall(r"(--strip-prefix) '?([^ ']+)", ran.stderr)
        rows = self.summary("../1", "../2", *chain(*strips), cwd=self.folder / "away")
        self.assertEqual([row[:2] for row in rows.values()], [[2, 2]])


if __name__ == "__main__":
    main()
