"""--since and --patch, with real repositories and what git and diff really write."""

import re
from random import Random

from support import ENVIRONMENT, CommandTest, main, needs


def code(*names):
    return "".join(f"{name}();\n" for name in names)


def missed_everywhere(*paths, root="/ci/app/", lines=9):
    records = "".join(f"DA:{line},0\n" for line in range(1, lines + 1))
    return "".join(f"SF:{root}{path}\n{records}end_of_record\n" for path in paths)


@needs("git")
class Repository(CommandTest):
    """Works in app/, on a branch that has just left main. The report lies outside."""

    def setUp(self):
        super().setUp()
        self.environment = {**ENVIRONMENT, "GIT_CONFIG_GLOBAL": str(self.write("settings", ""))}
        self.write("app/src/a.c", code("one", "two", "three"))
        self.write("app/src/b.c", code(*"abcdefgh"))
        self.report = self.write("run.info", missed_everywhere("src/a.c", "src/b.c"))
        self.inside("git init -qb main && git add . && git commit -qm first")
        self.inside("git checkout -qb topic")

    def inside(self, script, folder="app", **options):
        return self.shell(script, cwd=self.folder / folder, env=self.environment, **options)

    def changed(self, options="--since main", before="", folder="app"):
        """Every line is missed, so show lists those that have changed."""
        ran = self.inside(f"{before} covtab show --no-header {options} {self.report}", folder)
        return [":".join(row.split("\t")[:2]) for row in ran.stdout.splitlines()]

    def refusal(self, options, folder="app"):
        ran = self.inside(f"covtab summary {options} {self.report}", folder, status=2)
        self.assertEqual(ran.stdout, "")
        return ran.stderr


class Since(Repository):
    def test_the_change_runs_from_the_merge_base_to_the_work_tree(self):
        self.inside("echo 'x();' >>src/a.c && git commit -qam second")
        self.inside("git checkout -q main && echo >src/b.c && git commit -qam later")
        self.inside("git checkout -q topic && echo 'y();' >>src/a.c && echo '*.gen.c' >.gitignore")
        self.write("app/src/new.c", "new();\n}\n")
        self.write("app/src/parser.gen.c", code("ignored"))
        self.inside("ln -s a.c src/link.c && git init -q other && echo 'x();' >other/x.c")
        for folder in ("app", "app/src"):
            self.assertEqual(self.changed(folder=folder), ["src/a.c:4", "src/a.c:5", "src/new.c:1"])

    def test_no_setting_changes_the_answer_or_runs_a_program(self):
        self.inside("git mv src/b.c src/c.c && echo 'x();' >>src/c.c && echo 'y();' >>src/a.c")
        self.write("run.info", missed_everywhere("src/a.c", "src/c.c"))
        spy = self.write("spy", f"#!/bin/sh\ntouch {self.folder}/ran\n")
        spy.chmod(0o755)
        self.write("app/.git/info/attributes", "*.c diff=own filter=Own.1\na.c -diff\n")
        self.write(
            "settings",
            f"[diff]\nnoprefix\nmnemonicPrefix\nrelative\nrenames=false\nexternal={spy}\n"
            "context=9\ninterHunkContext=9\nsuppressBlankEmpty\nsubmodule=diff\n"
            f'[diff "own"]\ntextconv={spy}\ncommand={spy}\n[color]\nui=always\n'
            f'[filter "Own.1"]\nclean={spy}\nprocess={spy}\nrequired\n'
            f"[core]\npager={spy}\nfsmonitor={spy}\nquotePath=false\n",
        )
        found = self.changed(before=f"GIT_EXTERNAL_DIFF={spy} GIT_DIFF_OPTS=-u5", folder="app/src")
        self.assertEqual(found, ["src/a.c:4", "src/c.c:9"])
        self.assertFalse((self.folder / "ran").exists())
        self.write("settings", f'[filter "a=b"]\nclean={spy}\n')
        self.assertIn("has a filter with '='", self.refusal("--since main"))

    def test_several_merge_bases_are_no_obstacle(self):
        self.inside("git commit -q --allow-empty -m left && git checkout -q main")
        self.inside("git commit -q --allow-empty -m right && git merge -q --no-edit topic")
        self.inside("git checkout -q topic && git merge -q --no-edit main^")
        self.assertEqual(len(self.inside("git merge-base --all main HEAD").stdout.split()), 2)
        self.inside("echo 'x();' >>src/a.c")
        self.assertEqual(self.changed(), ["src/a.c:4"])

    def test_a_hooks_variables_do_not_lead_git_elsewhere(self):
        self.inside("echo 'x();' >>src/a.c")
        hook = "GIT_DIR=none GIT_WORK_TREE=none GIT_INDEX_FILE=none"
        self.assertEqual(self.changed(before=hook), ["src/a.c:4"])

    def test_a_gate_refuses_a_report_of_the_longer_old_file(self):
        self.write("app/src/b.c", code("a", "new"))
        ran = self.inside(f"covtab check --since main --fail-under-lines 0 {self.report}", status=2)
        self.assertIn("src/b.c has 2 lines after the change", ran.stderr)

    def test_a_submodule_is_no_part_of_the_change(self):
        self.inside("git clone -q . ../lib")
        self.inside("git -c protocol.file.allow=always submodule -q add ../lib")
        self.inside("git commit -qm module && echo 'x();' >>lib/src/a.c")
        self.assertEqual(self.changed(), [])

    def test_a_source_root_below_the_top_has_its_own_change(self):
        self.inside("echo 'x();' >>src/a.c && echo 'y();' >src/new.c && echo 'z();' >a.c")
        self.assertEqual(self.changed("--source-root src --since main"), ["a.c:4", "new.c:1"])
        found = self.changed("--source-root src --patch -", "git diff |")
        self.assertEqual(found, ["a.c:4"])

    def test_a_folder_that_git_ignores_is_refused(self):
        self.write("app/.gitignore", "unpacked\n")
        self.write("app/unpacked/src/a.c", code("one"))
        self.assertIn("git lists no file", self.refusal("--source-root unpacked --since main"))

    def test_untracked_files_beside_a_report_are_the_tools_own(self):
        for name in ("build/made.c", "build/out/page.c", "src/new.c", "tool.c"):
            self.write(f"app/{name}", code("x"))
        for report, expected in (
            ("build/out/run.info", ["src/new.c:1", "tool.c:1"]),
            ("src/run.info", ["build/made.c:1", "build/out/page.c:1", "src/new.c:1", "tool.c:1"]),
        ):
            self.report = self.write(f"app/{report}", missed_everywhere("src/a.c"))
            self.assertEqual(self.changed(), expected)

    def test_a_new_package_with_its_own_report_counts(self):
        self.write("app/new/odd\tname.c", code("x"))
        self.report = self.write("app/new/coverage/run.info", missed_everywhere("x.c", root=""))
        self.assertEqual(self.changed(), ["new/odd name.c:1"])

    def test_an_untracked_file_is_found_under_a_package_or_a_root(self):
        self.write("app/java/x/A.java", "{\n}\n")
        self.write("app/go/x/a.go", "{\n}\n")
        self.write(
            "reports/java.xml",
            '<report name="r"><package name="x"><sourcefile name="A.java">'
            '<line nr="2" mi="1" ci="0" mb="0" cb="0"/></sourcefile></package></report>',
        )
        self.write("reports/go.out", "mode: set\nexample.org/m/go/x/a.go:2.1,2.9 1 0\n")
        found = self.changed("--since main ../reports")
        self.assertEqual(found, ["go/x/a.go:2", "java/x/A.java:2"])
        self.write("app/other/x/A.java", "{\n}\n")
        self.inside("git add java other")
        self.assertIn("x/A.java could be", self.refusal("--since main ../reports"))

    def test_a_revision_is_never_an_option_or_a_command(self):
        for revision in ("--output=made", "-p", "", "main; touch made", "main..topic", "HEAD:src"):
            self.assertIn("--since", self.refusal(f"'--since={revision}'"))
        self.assertIn("name one branch", self.refusal("--since main...topic"))
        self.assertFalse((self.folder / "app/made").exists())

    def test_history_that_does_not_meet_is_refused(self):
        self.assertIn("no repository", self.refusal("--since main", folder="."))
        self.inside("git checkout -q --orphan alone && git commit -qm alone")
        self.assertIn("no history in common", self.refusal("--since main"))

    def test_a_diff_that_git_cannot_give_is_refused(self):
        blob = self.inside("echo 'x();' >>src/a.c && git rev-parse main:src/a.c").stdout.strip()
        (self.folder / "app/.git/objects" / blob[:2] / blob[2:]).unlink()
        self.assertIn("git cannot compare", self.refusal("--since main"))

    def test_a_shallow_clone_is_told_a_fetch_that_works(self):
        self.inside("echo 'x();' >>src/a.c && git commit -qam second")
        first = self.inside("git rev-parse main").stdout.strip()
        for number, (how, revision) in enumerate(
            (
                ("--depth 1", "origin/main"),
                ("--depth 1", "main"),
                ("--depth 1", "HEAD~1"),
                ("--depth 1", first),
                ("--depth 1 --no-single-branch", "origin/main"),
                ("--single-branch", "origin/main"),
            )
        ):
            clone = f"clone-{number}"
            self.inside(f"git clone -q {how} file://{self.folder}/app {clone}", ".")
            advice = re.search(r"run: (git fetch.*)", self.refusal(f"--since {revision}", clone))
            self.inside(advice[1], clone)
            self.assertEqual(self.changed(f"--since {revision}", folder=clone), ["src/a.c:4"])


class Patches(Repository):
    def test_a_patch_from_a_subfolder_is_told_by_its_text(self):
        self.write("app/lib/a.c", code("one", "two", "three"))
        self.write("app/a.c", code("one", "two", "three", "other"))
        self.inside("git add . && git commit -qm more && echo 'x();' >>lib/a.c")
        self.inside("git -C lib diff --relative >../change")
        self.assertEqual(self.changed("--patch ../change"), ["lib/a.c:4"])

    @needs("diff")
    def test_every_form_gives_the_lines_that_were_added(self):
        rng, expected = Random(1), []
        names = ["a/b/x.c", "b/x.c", "x.c", "größe.c", "my file.c", "x b/y.c", 'say "it".c']
        texts = {name: [f"old_{i}_{j}();" for j in range(30)] for i, name in enumerate(names)}
        for name, lines in texts.items():
            self.write(f"app/{name}", "\n".join(lines))
        self.inside("git add . && git commit -qm more && cp -R . ../old")
        texts["b/new one.c"] = []
        for name, lines in sorted(texts.items()):
            for number in range(5):
                start = rng.choice(["++ b/", "-- a/", "@@ -1 +1 @@", "diff --git ", "\\", ""])
                at = rng.randint(0, max(len(lines) - 1, 0))
                lines[at : at + (number % 2 and len(lines) > at + 1)] = [f"{start}new_{number}"]
            self.write(f"app/{name}", "\n".join(lines))
            expected += [f"{name}:{at}" for at, line in enumerate(lines, 1) if "new_" in line]
        self.write("run.info", missed_everywhere(*texts, lines=40))
        self.write("app/logo.png", b"\0")
        self.inside("git rm -q src/b.c && git add . && git commit -qm change")
        self.assertEqual(self.changed("--since HEAD^"), expected)
        for command in (
            "git diff HEAD^",
            "git diff -U0 --no-prefix HEAD^",
            "git -c diff.mnemonicPrefix -c core.quotePath=false diff --binary HEAD^",
            "git diff --src-prefix=the/old/ --dst-prefix=a/new/ HEAD^",
            "git diff HEAD^ | awk '{ print $0 \"\\r\" }'",
            "git format-patch --stdout -1",
            "git show --stat --patch",
            "(cd .. && diff -ruN -x .git old app)",
            "diff -ruN -x .git ../old .",
        ):
            with self.subTest(command):
                self.assertEqual(self.changed("--patch -", f"{command} |"), expected)


if __name__ == "__main__":
    main()
