"""The command lines that the README, the docs and --help show are run, and must do as shown."""

import re
import shutil

from support import COMMANDS, FIXTURES, ROOT, SAMPLES, CommandTest, main, needs

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
TRACEFILE = FIXTURES / "corpus/tracefiles/lcov-2.0.info"
PROMPT = re.compile(r"^\$ (.*)\n((?:(?!\$ |```).*\n)*)", re.MULTILINE)


def command_lines(text):
    """Those in code blocks, and those in the cells of tables."""
    blocks = "".join(re.findall(r"^```sh\n(.*?)^```", text, re.MULTILINE | re.DOTALL))
    lines = [line for line in blocks.splitlines() if re.search(r"(^|\| )covtab [a-z-]", line)]
    return lines + re.findall(r"\| `(covtab [^`]*)` \|", text.replace("\\|", "|"))


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text().lower(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings]


@needs("bash", "gcc", "git")
class Docs(CommandTest):
    def setUp(self):
        super().setUp()
        self.check_out_demo()
        (self.folder / "fixtures").symlink_to(FIXTURES)
        for sample in SAMPLES:
            shutil.copy(sample, self.folder)
        for name in "run", "main", "a", "b", "shards/1", "shards/2", "shards/3":
            self.write(f"{name}.info", TRACEFILE.read_bytes())
        for name in "site-a", "site-b":
            shutil.copytree(FIXTURES / "corpus/sites/1.16", self.folder / name)

    def check_out_demo(self):
        """Its work tree has change.diff on top of origin/main."""
        shutil.copytree(FIXTURES / "demo", self.folder, dirs_exist_ok=True)
        self.shell("""git init -q && git symbolic-ref HEAD refs/heads/main
                      git apply -R change.diff && git add src && git apply change.diff
                      git commit -qm start
                      git update-ref refs/remotes/origin/main HEAD
                      echo '*' > .git/info/exclude""")
        self.shell('mkdir build && gcc --coverage -o build/cart "$PWD/src/cart.c" && build/cart')

    def help_of(self, command):
        return self.covtab(command, "-h").stdout

    def run_line(self, line):
        ran = self.run_program("bash", "-c", line, status=None)
        self.assertIn(ran.returncode, (0, 1), f"{line}\n{ran.stderr}")  # a gate may fail
        self.assertNotIn("error:", ran.stderr, line)
        return ran

    def test_each_command_line_of_the_docs_runs(self):
        """recipes_test.py runs those of ci.md."""
        lines = [line for page in PAGES if page.name != "ci.md"
                 for line in command_lines(page.read_text())]
        self.assertGreater(len(lines), 10)
        for line in lines:
            with self.subTest(line):
                self.run_line(line)

    def test_each_output_that_the_docs_show_is_real(self):
        examples = [found for page in PAGES for found in PROMPT.findall(page.read_text())]
        self.assertGreater(len(examples), 2)
        for line, shown in examples:
            if "| " not in line and "demangle" not in line:  # as on a terminal
                line += " --format table --width 80"
            with self.subTest(line):
                self.assertEqual(self.run_line(line).stdout, shown)

    def test_each_example_of_the_help_runs(self):
        for command in COMMANDS:
            lines = re.findall(r"^  (covtab .*)", self.help_of(command), re.MULTILINE)
            self.assertTrue(lines)
            for line in lines:
                self.run_line(line)

    def test_the_reference_has_each_option_and_no_other(self):
        helps = self.covtab("-h").stdout + "".join(map(self.help_of, COMMANDS))
        reference = (ROOT / "docs/commands.md").read_text()
        option = re.compile(r"(?<![\w-])--[a-z][a-z\d-]+")
        self.assertEqual(set(option.findall(reference)), set(option.findall(helps)))

    def test_the_table_of_written_formats_has_each_format_and_no_other(self):
        helps = "".join(map(self.help_of, COMMANDS))
        offered = "|".join(re.findall(r"^ +--format (\S+)", helps, re.MULTILINE)).split("|")
        written = (ROOT / "docs/formats.md").read_text().split("## Written")[1].split("\n## ")[0]
        self.assertEqual(set(re.findall(r"^\| `(\w+)` \|", written, re.MULTILINE)), set(offered))

    def test_the_settings_that_the_docs_show_are_valid(self):
        found = [text for page in PAGES
                 for text in re.findall(r"^```ini\n(.*?)^```", page.read_text(), re.M | re.S)]
        self.assertTrue(found)
        self.write("core.info", "SF:src/core/a.c\nDA:1,1\nend_of_record\n")
        for text in found:
            self.write("covtab.conf", text)
            self.run_line("covtab check --fail-under-lines 0 cart.info core.info")

    def test_each_link_between_pages_leads_somewhere(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text()):
                with self.subTest(f"{path}#{anchor} in {page.name}"):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors_of(target))


if __name__ == "__main__":
    main()
