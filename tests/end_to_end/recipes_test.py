"""The shell steps of docs/ci.md, run in real checkouts. Scripts stand in for `gh` and `curl`."""

import math
import os
import re
import shutil
import textwrap

from support import ENVIRONMENT, ROOT, CommandTest, main, needs

PAGE = (ROOT / "docs/ci.md").read_text()
SUITES = "unit", "system"
PROJECT = """\
cmake_minimum_required(VERSION 3.18)
project(shop C)
enable_testing()
add_executable(shop src/price.c tests/main.c)
add_test(unit shop)
add_test(system shop many)
set_tests_properties(unit PROPERTIES LABELS unit)
set_tests_properties(system PROPERTIES LABELS system)
"""
MAIN = "int price(int);\nint main(int count, char **words)\n{\n    return !price(count);\n}\n"
PRICE = """\
int price(int count)
{
    int cents = 250 * count;
    if (count > 1)
        cents -= 20;
    else
        cents += 5;
%s    return cents;
}
"""
TESTED = "    cents += 499;\n"
UNTESTED = "    if (count > 99)\n        cents /= 2;\n"
STAND_INS = {
    "gh": """case "$1 $2" in
             "run list") [ ! -e "$SAVED" ] || echo 7 ;;
             "run download") cp -R "$SAVED" baseline ;;
             "pr comment") cp coverage/comment.md posted.md ;;
             esac""",
    "curl": 'cp "$SAVED/all.info" main.info',
}


def blocks(heading, language):
    section = PAGE.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return re.findall(rf"^```{language}\n(.*?)^```", section, re.MULTILINE | re.DOTALL)


def parts(text, indent):
    """The entries of a YAML mapping whose keys have that indent, each with its text."""
    return dict(re.findall(rf"^ {{{indent}}}([\w-]+):\n((?: {{{indent + 1}}}.*\n|\n)*)", text,
                           re.MULTILINE))


def github_steps(job):
    """Each step that runs a script, as its name, its condition and the script."""
    text = parts(blocks("GitHub Actions", "yaml")[0], 2)[job]
    for step in re.split(r"^ {6}- ", text, flags=re.MULTILINE)[1:]:
        before, found, script = step.partition("run: ")
        if found:
            name = re.match(r"(?:name: (.*))?", before)[1]
            yield name, before.partition("if: ")[2], textwrap.dedent(script.removeprefix("|\n"))


def gitlab_script(job):
    text = parts(blocks("GitLab", "yaml")[0], 0)[job]
    return "\n".join(re.findall(r"^    - (.*)", parts(text, 2)["script"], re.MULTILINE))


@needs("bash", "git", "cmake", "ctest", "make", "gcc")
class RecipeTest(CommandTest):
    def setUp(self):
        super().setUp()
        for name, script in STAND_INS.items():
            self.write(f"bin/{name}", f"#!/bin/sh\n{script}\n").chmod(0o755)
        self.variables = {
            **ENVIRONMENT, "PATH": f"{self.folder / 'bin'}{os.pathsep}{ENVIRONMENT['PATH']}",
            "CC": "gcc", "CFLAGS": re.search(r"\bCFLAGS: ([^,]*)", PAGE)[1],
            "SAVED": str(self.folder / "saved")}
        self.write("origin/CMakeLists.txt", PROJECT)
        self.write("origin/tests/main.c", MAIN)
        self.write("origin/covtab.conf", blocks("Getting the data", "ini")[0])
        self.bash("origin", "git init -q && git symbolic-ref HEAD refs/heads/main")
        self.base = self.commit("")

    def bash(self, place, script, status=0, **variables):
        ran = self.run_program("bash", "-eo", "pipefail", "-c", script, cwd=self.folder / place,
                               env={**self.variables, **variables}, status=status)
        self.assertNotRegex(ran.stderr, "covtab: .*warning: ", script)
        return ran

    def commit(self, added, branch="main"):
        self.write("origin/src/price.c", PRICE % added)
        return self.bash("origin", f"""git checkout -qB {branch} && git add .
                                       git commit -qm change
                                       git rev-parse HEAD""").stdout.strip()

    def check_out(self, place):
        """Makes `place` a fresh clone, at the last commit."""
        shutil.rmtree(self.folder / place, ignore_errors=True)
        self.bash(".", f"git clone -q origin {place}")


class ServiceTests:
    """What both services' recipes must do. `judge` gives the gates that failed."""

    def pipeline(self, is_change):
        self.check_out("last")
        for suite in SUITES:
            self.check_out(f"runners/{suite}")
            self.bash(f"runners/{suite}", self.script_of_tests(), SUITE=suite, GITHUB_PATH="path")
            shutil.copytree(self.folder / f"runners/{suite}/shards", self.folder / "last/shards",
                            dirs_exist_ok=True)
        return self.judge(is_change)

    def test_the_gates_follow_a_change(self):
        self.assertEqual(self.pipeline(is_change=False), [])
        saved = shutil.copytree(self.folder / "last/coverage", self.folder / "saved")

        self.commit(UNTESTED, branch="topic")
        self.assertEqual(self.pipeline(is_change=True), ["change", "fall"])
        self.assertRegex(self.told, r"9 +0 .*cents /= 2;")

        self.commit(TESTED, branch="topic")
        self.assertEqual(self.pipeline(is_change=True), [])
        shutil.rmtree(saved)
        self.assertEqual(self.judge(is_change=True), ["fall"], "a lost baseline must not pass")

        (self.folder / "last/shards/system.info").unlink()
        self.write("last/covtab.conf", "fail-under-lines = 100\n")
        self.assertEqual(self.judge(is_change=False), ["total"])


class GitHub(ServiceTests, RecipeTest):
    def script_of_tests(self):
        return "".join(script for _, _, script in github_steps("test"))

    def judge(self, is_change):
        failed = []
        for name, condition, script in github_steps("report"):
            if is_change or "pull_request" not in condition:
                self.assertTrue(not failed or "!cancelled()" in condition, f"{name} is skipped")
                is_gate = name and name.startswith("Gate")
                ran = self.bash("last", script, status=None if is_gate else 0, NUMBER="1",
                                GITHUB_BASE_REF="main", GITHUB_PATH="path",
                                GITHUB_STEP_SUMMARY="summary.md")
                failed += [name.split()[2]] if ran.returncode else []
        self.told = (self.folder / "last/posted.md").read_text() if is_change else ""
        return failed


class GitLab(ServiceTests, RecipeTest):
    def script_of_tests(self):
        return gitlab_script("test")

    def judge(self, is_change):
        log = self.bash("last", gitlab_script("report")).stdout
        percent = re.search(re.search(r"coverage: '/(.*)/'", PAGE)[1], log)[1]
        header, *_, total = (row.split("\t") for row in log.splitlines())
        self.assertEqual(percent, total[header.index("lines_percent")])

        jobs = {gate: self.bash("last", gitlab_script(f"gate-{gate}"), status=None,
                                CI_MERGE_REQUEST_DIFF_BASE_SHA=self.base)
                for gate in (("total", "change", "fall") if is_change else ("total",))}
        self.told = "".join(ran.stdout for ran in jobs.values())
        return [gate for gate, ran in jobs.items() if ran.returncode]


class Shards(RecipeTest):
    def setUp(self):
        super().setUp()
        self.commit(UNTESTED)
        self.check_out("last")

    def measure(self, place, compiler="gcc", arguments=""):
        """The build has a generated file too, which the checkout does not know."""
        self.check_out(place)
        self.bash(place, f"""mkdir build && cd build && echo 'void spare(void) {{}}' > spare.c
                             {compiler} $CFLAGS "$PWD"/{{spare,../src/price,../tests/main}}.c
                             ./a.out {arguments}""")
        return self.folder / place / "build"

    def summary(self, *arguments):
        return self.covtab("summary", "--source-root", ".", *arguments,
                           cwd=self.folder / "last").stdout

    @needs("parallel")
    def test_stages_give_what_one_merge_gives_however_they_are_grouped(self):
        places = "ci/job-1", "ci/job-2", "Users/runner/shop", "builds/a/shop", "ci/job-3"
        for number, place in enumerate(places):
            build = self.measure(place, arguments="many" * (number == 3))
            self.covtab("merge", "-o", self.folder / f"last/shards/{number}.info", build)
        expected = self.summary("shards")
        self.assertIn("\nsrc/price.c\t1\t1\t100.0\t7\t8\t87.5\t3\t4\t", expected)
        (recipe,) = blocks("Merging in stages", "sh")
        for size in 1, 2, 3, 5:
            with self.subTest(size=size):
                self.bash("last", "rm -rf stages\n" + recipe.replace("-N 500", f"-N {size}"))
                stages = os.listdir(self.folder / "last/stages")
                self.assertEqual(len(stages), math.ceil(len(places) / size))
                self.assertEqual(self.summary("coverage/all.info"), expected)

    @needs("clang")
    def test_shards_of_two_compilers_give_what_their_builds_give(self):
        builds = [self.measure(f"ci/{compiler}", compiler) for compiler in ("gcc", "clang")]
        for build in builds:
            shard = self.folder / f"last/shards/{build.parent.name}.info"
            self.covtab("merge", "--source-root", ".", "-o", shard, build, cwd=build.parent)
        self.assertEqual(self.summary("--exclude", "*spare.c", "shards"),
                         self.summary("--exclude", "*spare.c", *builds))

    def test_the_badge_and_a_part_of_the_cobertura_report_are_written(self):
        self.covtab("merge", "-o", "last/coverage/all.info", self.measure("ci/job"))
        self.bash("last", "".join(blocks("GitLab", "sh") + blocks("A badge", "sh")))
        written = self.folder / "last/coverage"
        self.assertIn('filename="src/price.c"', (written / "cobertura-src.xml").read_text())
        self.assertIn("<svg", (written / "badge.svg").read_text())


if __name__ == "__main__":
    main()
