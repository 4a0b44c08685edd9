"""What --generate writes, tried in the shells and in man. --help is the judge of what exists."""

import os
import re
import select
import subprocess
import termios

from support import COMMANDS, ENVIRONMENT, TIME_LIMIT, CommandTest, main, needs

OPTION = re.compile(r"^  (?:-\w,|   ) (--[\w-]+)(?: (\w+(?:\|\w+)+))?", re.MULTILINE)


class Documents(CommandTest):
    def options_of(self, *command):
        """The choices of each long option; none, where it has no fixed ones."""
        found = OPTION.findall(self.covtab(*command, "--help").stdout)
        self.assertIn(("--help", ""), found)
        return {name: set(choices.split("|")) - {""} for name, choices in found}

    def generate(self, kind, name):
        return self.write(name, self.covtab("--generate", kind).stdout)


class Completions:
    """What holds in every shell. `offers` gives the words that Tab offers after each line."""

    def setUp(self):
        super().setUp()
        self.write("work/zoo.info", "")  # no command has a z, which fish would match anywhere
        self.write("work/zone/other.info", "")
        self.options = {"cwd": self.folder / "work",
                        "env": {"PATH": ENVIRONMENT["PATH"], "HOME": str(self.folder),
                                "TERM": "dumb", "LC_ALL": "C"}}

    def assert_offers(self, expected):
        offers = [{word.rstrip("/=").rpartition("=")[2] for word in words}
                  for words in self.offers([f"covtab {line}" for line in expected])]
        self.assertEqual(dict(zip(expected, offers)), expected)

    def test_commands_are_offered_first(self):
        self.assert_offers({"": set(COMMANDS), "d": {"diff", "demangle"}, "su": {"summary"}})

    def test_each_command_is_offered_its_own_options(self):
        self.assert_offers({"--": set(self.options_of()),
                            **{f"{name} --": set(self.options_of(name)) for name in COMMANDS}})

    def test_each_option_is_offered_the_choices_of_its_command(self):
        expected = {" ".join([*command, option, ""]): choices
                    for command in ([], *([name] for name in COMMANDS))
                    for option, choices in self.options_of(*command).items() if choices}
        self.assertIn("junit", expected["check --format "])
        self.assert_offers(expected)

    def test_a_choice_may_follow_an_equals_sign_or_an_input(self):
        self.assert_offers({"merge --color=": {"auto", "always", "never"},
                            "merge --format=t": {"table", "tsv"},
                            "summary zoo.info --by s": {"source", "scope"}})

    def test_options_are_offered_after_an_operand(self):
        self.assert_offers({"merge zoo.info --qu": {"--quiet"}, "demangle _Z1fv --qu": {"--quiet"}})

    def test_files_are_offered_as_inputs_and_as_output(self):
        self.assert_offers({line: {"zoo.info", "zone"} for line in
                            ("merge z", "diff zoo.info z", "merge -o z", "merge --output=z",
                             "check --baseline z")})

    def test_no_file_is_offered_where_none_belongs(self):
        self.assert_offers({"merge --strip-prefix z": {"zone"}, "merge --top z": set(),
                            "merge --format z": set(), "demangle z": set(), "z": set()})

    def test_an_input_named_like_a_command_is_no_command(self):
        self.assert_offers({"merge check --fail": set(), "check merge --form": {"--format"}})


class Typed(Completions):
    """For shells that complete only in their line editor, which needs a terminal."""

    def type_into(self, shell, keys):
        """Returns the screen after each of `keys`. The shell prints <ready> for the next."""
        screen, device = os.openpty()
        self.addCleanup(os.close, screen)
        modes = termios.tcgetattr(device)
        modes[3] &= ~termios.ICANON  # so that keys typed early wait for the editor unchanged
        termios.tcsetattr(device, termios.TCSANOW, modes)
        process = subprocess.Popen(shell, stdin=device, stdout=device, stderr=device,
                                   start_new_session=True, **self.options)
        os.close(device)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        screens = []
        for typed in "", *keys:
            os.write(screen, typed.encode())
            shown = b""
            while b"<ready>" not in shown:
                self.assertTrue(select.select([screen], [], [], TIME_LIMIT)[0], shown)
                shown += os.read(screen, 1 << 16)
            screens.append(shown.decode())
        return screens[1:]

    def offers_in(self, shell, lines):
        """In `shell`, Ctrl-T puts every offer on the line, and `covtab` prints its <<words>>."""
        screens = self.type_into(shell, [f"{line}\x14\n" for line in lines])
        words = [re.findall("<<(.+?)>>", shown)[line.count(" ") - 1:]
                 for line, shown in zip(lines, screens)]
        return [set(each) - {line.rpartition(" ")[2]} for line, each in zip(lines, words)]


@needs("bash")
class Bash(Typed, Documents):
    def offers(self, lines):
        startup = self.write("bashrc", f"""
            PS1='<ready>' HISTFILE=
            source {self.generate("bash", "covtab.bash")}
            bind '"\\C-t": insert-completions'
            covtab() {{ printf '<<%s>>' "$@"; }}
            """)
        return self.offers_in(["bash", "--noprofile", "--rcfile", startup], lines)


@needs("zsh")
class Zsh(Typed, Documents):
    loading = ""

    def offers(self, lines):
        self.generate("zsh", "sourced" if self.loading else "functions/_covtab")
        self.write(".zshrc", """
            PS1= fpath=(~/functions $fpath)
            precmd() { print '<ready>' }
            autoload -U compinit && compinit -u -D
            zle -C every-offer complete-word _generic
            zstyle ':completion:every-offer:*' completer _all_matches _complete
            zstyle ':completion:every-offer:*' insert true
            bindkey -e '^T' every-offer
            covtab() { printf '<<%s>>' "$@" }
            """ + self.loading)
        return self.offers_in(["zsh", "--no-globalrcs"], lines)

    def test_the_file_may_also_be_sourced(self):
        self.loading = "source ~/sourced\n"
        self.assert_offers({"su": {"summary"}, "merge --format=t": {"table", "tsv"}})


@needs("fish")
class Fish(Completions, Documents):
    def offers(self, lines):
        script = f"source {self.generate('fish', 'covtab.fish')}\n"
        script += "".join(f"complete -C '{line}'; echo '<ready>'\n" for line in lines)
        ran = self.run_program("fish", "--no-config", "-c", script, **self.options)
        self.assertEqual(ran.stderr, "")
        return [{offer.split("\t")[0] for offer in shown.splitlines()}
                for shown in ran.stdout.split("<ready>\n")[:-1]]


@needs("man", "groff")
class ManPage(Documents):
    def render(self, width):
        return self.run_program("man", "--warnings=w", "-l", self.generate("man", "covtab.1"),
                                env={"PATH": ENVIRONMENT["PATH"], "MANWIDTH": str(width),
                                     "LC_ALL": "C.UTF-8"})

    def test_it_renders_without_warnings(self):
        for width in 80, 200:
            ran = self.render(width)
            self.assertEqual(ran.stderr, "")
            for heading in "NAME", "SYNOPSIS", "OPTIONS", "EXIT STATUS", "EXAMPLES":
                self.assertIn(heading, ran.stdout.splitlines())

    def test_it_has_an_entry_for_every_option_with_its_choices(self):
        page = self.render(200).stdout
        entries = dict(re.findall(r"(?ms)^ {7}(?:-\w, )?(--[\w-]+)(.*?)\n\n", page))
        for command in [], *([name] for name in COMMANDS):
            for option, choices in self.options_of(*command).items():
                with self.subTest(option, command=command):
                    own = re.search(rf"(?m)^ +{''.join(command)}: (.*)", entries[option])
                    listed = own[1].split(", ") if own else entries[option].split()[0].split("|")
                    self.assertEqual(choices, set(listed) if choices else set())

    def test_no_name_is_broken_by_a_hyphen(self):
        self.assertNotIn("\N{HYPHEN}", self.render(60).stdout)

    def test_its_examples_are_those_of_the_help_and_can_be_copied(self):
        page = self.render(200).stdout
        for command in COMMANDS:
            examples = re.findall(r"(?m)^  (covtab .*)", self.covtab(command, "--help").stdout)
            self.assertTrue(examples)
            for example in examples:
                self.assertIn(example, page)


if __name__ == "__main__":
    main()
