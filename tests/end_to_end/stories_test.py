"""Real builds whose folders are alike: each total is right, or refused."""

from support import CommandTest, main, needs

LIBRARY = "".join(f"int {name}(int x)\n{{\n    return x - 1;\n}}\n" for name in ("pack", "unpack"))
MAIN = """int pack(int), unpack(int);
int {0}_open(void) {{ return 0; }}
int {0}_close(void) {{ return 0; }}
int main(void)
{{
    return {1};
}}
"""
PROGRAMS = {"client": "pack(1) + unpack(1)", "server": "0"}
TRUE_TOTAL = "\t4\t10\t40.0\t"  # both mains, and the client's copy of the library


@needs("gcc", "git", "lcov", "genhtml")
class ClientAndServer(CommandTest):
    """Each has its own copy of a library, and only the client's is tested."""

    def build(self, main_name):
        self.checkout, self.outside = self.folder / "repo", self.folder / "out"
        for name, result in PROGRAMS.items():
            self.write(f"repo/{name}/vendor/zip.c", LIBRARY)
            self.write(f"repo/{name}/src/{main_name.format(name)}", MAIN.format(name, result))
            self.shell(f"""mkdir -p out && cd repo/{name} &&
                           gcc --coverage -o run "$PWD"/*/*.c && ./run &&
                           lcov -q -c -d . -o ../../out/{name}.info &&
                           genhtml -q -o ../../out/{name} ../../out/{name}.info""")
        self.shell("git init -q && git add '*.c'", cwd=self.checkout)

    def summary(self, place, *inputs, **options):
        paths = (self.outside / name for name in inputs)
        return self.covtab("summary", *paths, cwd=place, **options)

    def assert_right(self, place, *inputs):
        self.assertIn(f"TOTAL{TRUE_TOTAL}", self.summary(place, *inputs).stdout)

    def assert_refused(self, place, *inputs):
        self.assertIn("--exact-paths", self.summary(place, *inputs, status=2).stderr)

    def test_the_checkout_tells_the_copies_apart_in_objects_tracefiles_and_sites(self):
        self.build("{}.c")
        self.assert_right(self.checkout, "../repo/client", "../repo/server")
        self.assert_right(self.checkout, "client.info", "server.info")
        self.assert_right(self.checkout, "client", "server.info")
        self.assert_refused(self.checkout, "client", "server")
        self.assert_refused(self.outside, "client.info", "server.info")

    def test_sites_that_nothing_places_are_refused_if_one_file_differs(self):
        self.build("main.c")
        for place in self.checkout, self.outside:
            self.assert_refused(place, "client", "server")
            self.assert_refused(place, "client", "server.info")

    def test_the_way_out_for_two_sites_gives_the_true_total(self):
        self.build("main.c")
        for name in PROGRAMS:
            self.shell(f"covtab merge --substitute ={name} -o {name}.lcov {name}", cwd=self.outside)
        self.assert_right(self.checkout, "client.lcov", "server.lcov")

    def test_merging_in_stages_changes_nothing(self):
        self.build("main.c")
        for name in PROGRAMS:
            text = (self.outside / f"{name}.info").read_text()
            self.write(f"out/{name}-mac.info", text.replace(str(self.checkout), "/Users/ci/repo"))
            self.shell(f"covtab merge --exact-paths -o {name}.lcov {name}*.info", cwd=self.outside)
        self.assert_right(self.checkout, "client.lcov", "server.lcov")
        self.assert_right(self.outside, "client.lcov", "server.lcov")


if __name__ == "__main__":
    main()
