"""A fresh clone builds, installs and packs, and each delivery works away from the checkout."""

import gzip
import os
import re
import shlex
import shutil
import subprocess
import unittest

from support import FIXTURES, ROOT, SAMPLES, CommandTest, main, needs

PROGRAM = FIXTURES / "programs/total.c"
BUILD_TIME_LIMIT = 1200
# A newcomer's shell has none of the flags with which the command under test may have been built.
PLAIN = {"PATH": os.environ["PATH"], "LC_ALL": "C",
         "CMAKE_BUILD_PARALLEL_LEVEL": str(os.cpu_count())}
GENERATED = {
    "man": "share/man/man1/covtab.1",
    "bash": "share/bash-completion/completions/covtab",
    "zsh": "share/zsh/site-functions/_covtab",
    "fish": "share/fish/vendor_completions.d/covtab.fish",
}
GENERATED_FOR_DEBIAN = {
    **GENERATED,
    "man": "share/man/man1/covtab.1.gz",
    "zsh": "share/zsh/vendor-completions/_covtab",
}
CONSUMER = f"""\
cmake_minimum_required(VERSION 3.18)
project(total C)
find_package(covtab REQUIRED)
add_executable(total "{PROGRAM}")
target_link_libraries(total PRIVATE covtab::covtab)
"""


def step(folder, *arguments):
    ran = subprocess.run(list(map(str, arguments)), cwd=folder, env=PLAIN, text=True,
                         timeout=BUILD_TIME_LIMIT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if ran.returncode != 0:
        raise AssertionError(f"{arguments}\n{ran.stdout[-3000:]}")
    return ran.stdout


@needs("git", "cc", "make", "cmake", "cpack", "dpkg-deb", "dpkg-shlibdeps", "file", "pkg-config",
       "readelf", "lintian", "musl-gcc")
@unittest.skipUnless((ROOT / ".git").exists(), "needs a git checkout")
class Install(CommandTest):
    @classmethod
    def setUpClass(cls):
        top = cls.make_class_folder()
        clone = top / "clone"
        step(top, "git", "clone", "--quiet", ROOT.as_uri(), clone)
        cls.build_log = step(clone, "sh", "-c", "cmake -B build && cmake --build build")
        cls.built = shutil.copy(clone / "build/covtab", top)
        cls.changes = step(clone, "git", "status", "--porcelain")

        step(clone, "cmake", "--install", "build", "--prefix", top / "installed")
        step(clone / "build", "cpack", "-B", top / "packages")
        (archive,) = (top / "packages").glob("*.tar.gz")
        (cls.debian_package,) = (top / "packages").glob("*.deb")
        (cls.static,) = (top / "packages").glob("covtab-*-linux-*")
        step(clone / "build", "env", "DEBFULLNAME=A Packer", "DEBEMAIL=packer@packages.invalid",
             "cpack", "-G", "DEB", "-B", top / "named")
        (cls.named_package,) = (top / "named").glob("*.deb")
        shutil.unpack_archive(archive, top / "archive")
        step(top, "dpkg-deb", "-x", cls.debian_package, "debian")
        shutil.rmtree(clone)  # so that nothing delivered can lean on it
        cls.prefixes = {
            "cmake --install": (top / "installed").rename(top / "moved"),
            ".tar.gz": next((top / "archive").iterdir()),
            ".deb": top / "debian/usr",
        }

    def output_of(self, *arguments, **variables):
        return self.run_program(*arguments, env={**PLAIN, **variables}).stdout

    def test_the_build_gives_no_warning_and_leaves_the_checkout_clean(self):
        self.assertNotRegex(self.build_log, "warning:|CMake Warning")
        self.assertEqual(self.changes, "")

    def test_the_command_links_libc_alone(self):
        libraries = re.findall(r"NEEDED.*\[(\w+)", self.output_of("readelf", "-d", self.built))
        self.assertEqual(libraries, ["libc"])

    def test_the_library_exports_only_its_own_prefix(self):
        (library,) = self.prefixes["cmake --install"].rglob("libcovtab.a")
        symbols = self.output_of("nm", "--extern-only", "--defined-only", library)
        prefixes = set(re.findall(r"^[0-9a-f]+ \w ([a-z]+)", symbols, re.MULTILINE))
        self.assertEqual(prefixes, {"covtab"})

    def test_the_debian_package_depends_on_libc_alone(self):
        depends = self.output_of("dpkg-deb", "--field", self.debian_package, "Depends")
        self.assertRegex(depends, r"\Alibc6 [^,]*\Z")

    def test_the_maintainer_is_whoever_packs_and_else_nobody(self):
        maintainers = [self.output_of("dpkg-deb", "--field", package, "Maintainer")
                       for package in (self.named_package, self.debian_package)]
        self.assertEqual(maintainers, ["A Packer <packer@packages.invalid>\n",
                                       "No maintainer <nobody@packages.invalid>\n"])

    def test_the_debian_package_has_no_lintian_error(self):
        self.assertNotRegex(self.output_of("lintian", self.debian_package), "(?m)^E: ")

    def test_the_static_binary_loads_no_library(self):
        self.assertNotRegex(self.output_of("readelf", "-ld", self.static), "INTERP|NEEDED")
        self.assertNotIn(b"gconv", self.static.read_bytes())  # how glibc loads its converters

    def test_the_static_binary_gives_what_the_ordinary_one_gives(self):
        table = "function\thits\tsource\n\U0001d453\t1\ta.c\n"
        wide = self.write("wide.tsv", table.encode("utf-16"))
        arguments = ["merge", "-j4", "--format", "json", wide, *SAMPLES * 20]
        merged = self.output_of(self.static, *arguments)
        self.assertIn("\U0001d453", merged)
        self.assertEqual(merged, self.output_of(self.built, *arguments))

    def test_each_delivery_merges_the_samples(self):
        for name, prefix in self.prefixes.items():
            with self.subTest(name):
                rows = self.output_of(prefix / "bin/covtab", "merge", "--no-header", *SAMPLES)
                hits = [int(row.split("\t")[1]) for row in rows.splitlines()]
                self.assertEqual((len(hits), sum(hits)), (297, 6918538930))

    def test_each_delivery_has_the_man_page_and_the_completions(self):
        for kind in GENERATED:
            expected = self.output_of(self.built, "--generate", kind)
            for name, prefix in self.prefixes.items():
                with self.subTest(name, kind=kind):
                    path = prefix / (GENERATED_FOR_DEBIAN if name == ".deb" else GENERATED)[kind]
                    with (gzip.open if path.suffix == ".gz" else open)(path, "rt") as file:
                        self.assertEqual(file.read(), expected)

    def test_a_program_links_each_delivery_through_pkg_config(self):
        for name, prefix in self.prefixes.items():
            with self.subTest(name):
                (description,) = prefix.rglob("covtab.pc")
                flags = self.output_of("pkg-config", "--cflags", "--libs", "covtab",
                                       PKG_CONFIG_LIBDIR=str(description.parent))
                self.output_of("cc", "-Wall", "-Werror", PROGRAM, *shlex.split(flags))
                self.assertEqual(self.output_of("./a.out", *SAMPLES), "250 of 297\n")

    def test_a_program_links_each_delivery_through_find_package(self):
        self.write("CMakeLists.txt", CONSUMER)
        for name, prefix in self.prefixes.items():
            with self.subTest(name):
                build = self.folder / prefix.name
                self.output_of("cmake", "-B", build, f"-DCMAKE_PREFIX_PATH={prefix}")
                self.assertIn(f"covtab_DIR:PATH={prefix}/", (build / "CMakeCache.txt").read_text())
                self.output_of("cmake", "--build", build)
                self.assertEqual(self.output_of(build / "total", *SAMPLES), "250 of 297\n")


if __name__ == "__main__":
    main()
