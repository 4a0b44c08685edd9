"""The command among files, links, devices, pipes, signals and gzip."""

import contextlib
import gzip
import os
import resource
import signal
import stat
import subprocess
import time
import unittest

from support import COVTAB, ENVIRONMENT, TIME_LIMIT, TSV_HEADER, CommandTest, main, needs

OLD = "the old report\n"
RUN = b"SF:a.c\nFN:1,f\nFNDA:3,f\nFN:5,g\nFNDA:0,g\nend_of_record\n"


def merged(runs=1):
    return f"{TSV_HEADER}f\t{3 * runs}\ta.c\ng\t0\ta.c\n"


def many_functions(count):
    return (TSV_HEADER + "".join(f"function{n}\t0\tfile{n}.c\n" for n in range(count))).encode()


class SystemTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("run.info", RUN)

    def names(self):
        return sorted(os.listdir(self.folder))

    def assert_refused(self, pattern, *arguments, **options):
        ran = self.covtab(*arguments, status=2, **options)
        self.assertEqual(ran.stdout, "")
        self.assertRegex(ran.stderr, f"(?m)^covtab: .*{pattern}")


class OutputFile(SystemTest):
    def test_a_file_is_replaced_rather_than_overwritten(self):
        with self.write("out", OLD).open() as opened_before:
            self.assertEqual(self.covtab("merge", "run.info", "-o", "out").stdout, "")
            self.assertEqual(opened_before.read(), OLD)
        self.assertEqual((self.folder / "out").read_text(), merged())
        self.assertEqual(self.names(), ["out", "run.info"])

    def test_a_replaced_file_keeps_its_mode(self):
        for mode in 0o600, 0o664, 0o755, 0o444:
            with self.subTest(oct(mode)):
                output = self.write(oct(mode), OLD)
                output.chmod(mode)
                self.covtab("merge", "run.info", "-o", output, umask=0o077)
                self.assertEqual(stat.S_IMODE(output.stat().st_mode), mode)
                self.assertEqual(output.read_text(), merged())

    def test_a_new_file_heeds_the_umask(self):
        self.covtab("merge", "run.info", "-o", "out", umask=0o027)
        self.assertEqual(stat.S_IMODE((self.folder / "out").stat().st_mode), 0o640)

    def test_links_stay_and_their_target_is_replaced(self):
        target = self.write("deep/target", OLD)
        target.chmod(0o640)
        (self.folder / "deep/relative").symlink_to("target")
        (self.folder / "absolute").symlink_to(self.folder / "deep/relative")
        self.covtab("merge", "run.info", "-o", "absolute")
        self.assertTrue((self.folder / "absolute").is_symlink())
        self.assertTrue((self.folder / "deep/relative").is_symlink())
        self.assertEqual(target.read_text(), merged())
        self.assertEqual(stat.S_IMODE(target.stat().st_mode), 0o640)

    def test_a_dangling_link_gets_its_target(self):
        (self.folder / "link").symlink_to("target")
        self.covtab("merge", "run.info", "-o", "link")
        self.assertEqual((self.folder / "target").read_text(), merged())

    def test_an_input_may_be_the_output(self):
        self.covtab("merge", "run.info", "run.info", "-o", "run.info")
        self.assertEqual(self.covtab("merge", "run.info").stdout, merged(2))

    def test_a_place_that_cannot_be_written_is_named(self):
        (self.folder / "folder").mkdir()
        (self.folder / "loop").symlink_to("loop")
        for place in "missing/", "/dev/fd/77", "run.info/out", "folder", "loop":
            with self.subTest(place):
                self.assert_refused(place, "merge", "run.info", "-o", place)
                self.assertEqual(self.names(), ["folder", "loop", "run.info"])

    def test_missing_folders_are_made(self):
        self.covtab("merge", "run.info", "-o", "new/er/out")
        self.assertEqual((self.folder / "new/er/out").read_text(), merged())

    def test_each_output_has_the_format_of_its_name(self):
        starts = {"a.lcov": "TN:", "b.DAT": "TN:", "c.htm": "<!", "d.csv": "function,", "e": "{"}
        ran = self.covtab("merge", "run.info", "--format", "json", "-o", "-",
                          *(f"--output={name}" for name in starts))
        self.assertEqual(ran.stdout, (self.folder / "e").read_text())
        for name, start in starts.items():
            self.assertTrue((self.folder / name).read_text().startswith(start), name)

    def test_a_note_is_given_once_for_all_outputs(self):
        ran = self.covtab("check", "--max-uncovered", "0", "-o", "a.xml", "-o", "b.md", "run.info",
                          status=1)
        self.assertEqual(ran.stderr.count("fails"), 1)
        self.assertEqual(self.names(), ["a.xml", "b.md", "run.info"])

    def test_a_name_that_promises_lines_gets_no_table(self):
        for name in "main.info.tmp", "all.cov", "lcov.txt", "all.info.xz", "all.gz":
            with self.subTest(name):
                self.assert_refused("--format lcov", "merge", "run.info", "-o", name)
        self.covtab("merge", "run.info", "-o", "main.info.tmp", "--format", "lcov")
        self.covtab("merge", "run.info", "-o", "info.txt")
        self.assertEqual(self.names(), ["info.txt", "main.info.tmp", "run.info"])

    def test_a_broken_input_leaves_the_old_file(self):
        output = self.write("out", OLD)
        self.assert_refused("error: ", "merge", "-o", output, stdin=RUN[:20])
        self.assertEqual((output.read_text(), self.names()), (OLD, ["out", "run.info"]))

    def test_a_limit_on_file_size_leaves_the_old_file(self):
        limit = 1 << 20  # leaves room for the counters of a build with coverage
        output = self.write("out", OLD)
        self.assert_refused(
            "(?i:too large)", "merge", "-o", output, stdin=many_functions(50000),
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)))
        self.assertEqual((output.read_text(), self.names()), (OLD, ["out", "run.info"]))

    @contextlib.contextmanager
    def held_in_mid_write(self, number):
        """The filter writes as it reads, so an input that stays open holds it in mid-write."""
        output = self.write("out", OLD)
        with subprocess.Popen([COVTAB, "demangle", "-o", output], stdin=subprocess.PIPE, bufsize=0,
                              stderr=subprocess.PIPE,
                              preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)) as process:
            deadline = time.monotonic() + TIME_LIMIT
            process.stdin.write(b"_Z1fv\n")
            while len(self.names()) < 3:
                self.assertLess(time.monotonic(), deadline, "no temporary file appeared")
                time.sleep(0.01)
            yield process
            process.stdin.close()
            self.assertEqual(process.stderr.read(), b"")
        self.assertEqual(process.returncode, -number)
        self.assertEqual((output.read_text(), self.names()), (OLD, ["out", "run.info"]))

    def test_a_signal_in_mid_write_leaves_the_old_file_and_no_other(self):
        for number in signal.SIGTERM, signal.SIGINT, signal.SIGHUP:
            with self.subTest(number.name), self.held_in_mid_write(number) as process:
                process.send_signal(number)

    def test_a_signal_ends_a_write_that_waits_for_input(self):
        with self.held_in_mid_write(signal.SIGINT) as process:
            time.sleep(0.2)  # lets it reach the read; the test holds wherever it is
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(TIME_LIMIT / 10), -signal.SIGINT)


class DevicesAndPipes(SystemTest):
    def test_a_device_is_written_directly(self):
        """The device is a terminal of the test's own, which no fault could replace."""
        reading, writing = os.openpty()
        self.addCleanup(os.close, reading)
        self.addCleanup(os.close, writing)
        self.covtab("merge", "run.info", "--format", "csv", "--top", "1", "--no-header",
                    "-o", os.ttyname(writing))
        self.assertEqual(os.read(reading, 7), b"f,3,a.c")

    def test_pipes_that_do_not_block_are_waited_for(self):
        table = many_functions(50000)
        (source, feeding), (draining, sink) = os.pipe(), os.pipe()
        os.set_blocking(source, False)
        os.set_blocking(sink, False)
        with subprocess.Popen([COVTAB, "merge"], stdin=source, stdout=sink) as process:
            os.close(source)
            os.close(sink)
            time.sleep(0.2)  # lets it find the pipe empty; the test holds if it does not
            with open(feeding, "wb") as pipe:
                pipe.write(table)
            with open(draining, "rb") as pipe:
                self.assertEqual(sorted(pipe.read().splitlines()), sorted(table.splitlines()))
        self.assertEqual(process.returncode, 0)

    def test_a_fifo_is_written_directly(self):
        os.mkfifo(self.folder / "fifo")
        reading = os.open(self.folder / "fifo", os.O_RDONLY | os.O_NONBLOCK)
        self.addCleanup(os.close, reading)
        self.covtab("merge", "run.info", "-o", "fifo")
        self.assertEqual(os.read(reading, 1000).decode(), merged())
        self.assertTrue((self.folder / "fifo").is_fifo())

    def test_naming_standard_output_adds_to_what_the_shell_opened(self):
        log = self.write("log", OLD)
        self.shell("covtab merge run.info -o /dev/fd/1 >> log")
        self.assertEqual(log.read_text(), OLD + merged())

    def test_any_open_descriptor_is_written_where_it_stands(self):
        (self.folder / "link").symlink_to("/dev/fd/3")
        for name in "/dev/stderr", "/dev/fd/3", "link":
            with self.subTest(name):
                self.shell(f"{{ echo a >&3; covtab merge run.info -o {name}; echo b >&3; }} "
                           "3>log 2>&3")
                self.assertEqual((self.folder / "log").read_text(), f"a\n{merged()}b\n")

    @unittest.skipUnless(os.path.exists("/proc/self/fd"), "needs /proc")
    def test_the_descriptor_of_another_process_is_added_to(self):
        with self.write("log", OLD).open("a") as log:
            self.covtab("merge", "run.info", "-o", f"/proc/{os.getpid()}/fd/{log.fileno()}")
        self.assertEqual((self.folder / "log").read_text(), OLD + merged())

    @unittest.skipUnless(os.path.exists("/dev/full"), "needs /dev/full")
    def test_a_full_disk_is_trouble_and_outranks_a_failed_gate(self):
        for command in "merge run.info", "check --max-uncovered 0 run.info", "--help":
            with self.subTest(command):
                ran = self.shell(f"covtab {command} > /dev/full", status=2)
                self.assertRegex(ran.stderr, "error: .*No space left")

    def test_a_closed_standard_output_is_trouble(self):
        self.assertIn("error: ", self.shell("covtab merge run.info >&-", status=2).stderr)

    def test_a_closed_standard_input_is_trouble(self):
        self.assertIn("error: ", self.shell("covtab merge - run.info <&-", status=2).stderr)

    @needs("gzip")
    def test_a_report_does_not_take_the_place_of_a_closed_descriptor(self):
        for closing in "<&-", ">&-", "2>&-":
            with self.subTest(closing):
                self.shell(f"covtab merge run.info -o out.tsv.gz {closing}")
                self.assertEqual(self.shell("gzip -dc out.tsv.gz").stdout, merged())
                self.shell(f"covtab check --max-uncovered 0 run.info -o out {closing}", status=1)
                self.assertNotIn("covtab: ", (self.folder / "out").read_text())

    def test_a_file_behind_a_descriptor_is_read_whole(self):
        ran = self.shell("covtab merge /dev/stdin /dev/fd/3 /dev/fd/3 < run.info 3< run.info")
        self.assertEqual(ran.stdout, merged(3))

    def test_a_closed_pipe_is_silent_and_keeps_the_verdict(self):
        self.write("large.tsv", many_functions(20000))
        self.write("lost.info", RUN.replace(b"FNDA:3", b"FNDA:0"))
        reading, writing = os.pipe()
        os.close(reading)
        self.addCleanup(os.close, writing)
        for command, status in (("merge large.tsv", 0), ("--help", 0), ("demangle _Z1fv", 0),
                                ("check --max-uncovered 1 run.info", 0),
                                ("check --max-uncovered 0 run.info", 1),
                                ("check --fail-under-file-functions 1 large.tsv", 1),
                                ("diff --fail-on-loss run.info lost.info", 1)):
            with self.subTest(command):
                ran = subprocess.run([COVTAB, *command.split()], cwd=self.folder, stdout=writing,
                                     stderr=subprocess.PIPE, timeout=TIME_LIMIT)
                self.assertEqual(ran.returncode, status)
                self.assertNotRegex(ran.stderr, b"(?i)error|pipe" if status else b".")

    def test_a_fifo_is_an_input(self):
        os.mkfifo(self.folder / "fifo")
        self.assertEqual(self.shell("cat run.info > fifo & covtab merge fifo").stdout, merged())


@needs("gzip")
class Gzip(SystemTest):
    def test_packed_data_is_told_by_content_in_a_file_a_folder_and_a_pipe(self):
        self.write("in/$(touch x); -n.html", gzip.compress(RUN))
        for arguments in ["in/$(touch x); -n.html"], ["in"], ["-"]:
            with self.subTest(arguments):
                ran = self.covtab("merge", *arguments, stdin=gzip.compress(RUN))
                self.assertEqual(ran.stdout, merged())
        self.assertEqual(self.names(), ["in", "run.info"])

    def test_members_that_follow_each_other_are_all_read(self):
        self.assertEqual(self.covtab("merge", stdin=gzip.compress(RUN) * 3).stdout, merged(3))

    def test_data_packed_twice_is_unpacked_twice(self):
        ran = self.covtab("merge", stdin=gzip.compress(gzip.compress(RUN)))
        self.assertEqual(ran.stdout, merged())

    def test_endless_packing_is_refused(self):
        data = RUN
        for _ in range(50):
            data = gzip.compress(data)
        self.assert_refused("error: .*unpack", "merge", stdin=data)

    def test_data_larger_than_any_buffer_flows_through(self):
        for level in 0, 6:
            with self.subTest(level=level):
                ran = self.covtab("merge", stdin=gzip.compress(RUN * 100000, level))
                self.assertEqual(ran.stdout, merged(100000))

    def test_damage_is_an_error_even_after_the_last_record(self):
        packed = gzip.compress(RUN * 20000, 0)
        for name, data in (("only-the-start", packed[:2]), ("half", packed[:len(packed) // 2]),
                           ("no-trailer", packed[:-8]),
                           ("wrong-checksum", packed.replace(b"FNDA:3", b"FNDA:4", 1)),
                           ("no-such-method", packed[:2] + b"\x07" + packed[3:])):
            with self.subTest(name):
                self.write(name, data)
                self.assert_refused(f"{name}.*error: .*gzip", "merge", name)
                self.assert_refused("error: .*gzip", "merge", stdin=data)
                ran = self.covtab("merge", "--keep-going", name, "run.info", status=2)
                self.assertEqual(ran.stdout, merged())

    def test_a_missing_gzip_is_an_error_only_where_it_is_needed(self):
        self.write("run.gz", gzip.compress(RUN))
        bare = {**ENVIRONMENT, "PATH": str(self.folder)}
        self.assert_refused("run.gz: error: .*install gzip", "merge", "run.gz", env=bare)
        self.assertEqual(self.covtab("merge", "run.info", env=bare).stdout, merged())

    def test_an_output_named_gz_is_packed(self):
        self.write("large.tsv", many_functions(50000))
        self.covtab("merge", "-q", "large.tsv", "-o", "all.info", "-o", "all.info.gz")
        self.assertTrue(gzip.decompress((self.folder / "all.info.gz").read_bytes())
                        == (self.folder / "all.info").read_bytes())

    def test_a_gzip_that_is_missing_or_fails_leaves_the_old_output(self):
        self.write("large.tsv", many_functions(50000))
        output = self.write("out.tsv.gz", OLD)
        bare = {**ENVIRONMENT, "PATH": str(self.folder)}
        self.assert_refused("install gzip", "merge", "run.info", "-o", output, env=bare)
        self.write("gzip", "#!/bin/sh\nexit 1\n").chmod(0o755)
        for name in "run.info", "large.tsv":
            self.assert_refused("gzip failed", "merge", name, "-o", output, env=bare)
        self.assertEqual((output.read_text(), self.names()),
                         (OLD, ["gzip", "large.tsv", "out.tsv.gz", "run.info"]))

    def test_a_parent_that_ignores_its_children_changes_nothing(self):
        ran = self.covtab("merge", stdin=gzip.compress(RUN),
                          preexec_fn=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN))
        self.assertEqual(ran.stdout, merged())


class Folders(SystemTest):
    def link(self, name, target):
        (self.folder / name).symlink_to(target)

    def test_link_loops_end_and_count_nothing_twice(self):
        self.write("deep/er/run.info", RUN)
        for name, target in (("here", "."), ("deep/er/up", "../.."), ("self", "self"),
                             ("ping", "pong"), ("pong", "ping"), ("again", "deep")):
            self.link(name, target)
        self.assertEqual(self.covtab("merge", ".").stdout, merged(2))

    def test_links_lead_to_files_and_folders_elsewhere(self):
        self.write("elsewhere/run.info", RUN)
        (self.folder / "in").mkdir()
        self.link("in/file", "../run.info")
        self.link("in/folder", "../elsewhere")
        self.assertEqual(self.covtab("merge", "in").stdout, merged(2))

    def test_a_dangling_link_is_a_report_that_cannot_be_read(self):
        self.link("lost.info", "nowhere")
        self.assert_refused("lost.info: error: ", "merge", ".")
        self.assertEqual(self.covtab("merge", "--keep-going", ".", status=2).stdout, merged())

    def test_a_dangling_link_to_a_library_is_passed_over(self):
        self.link("libz.so.1", "libz.so.1.3")
        self.link("libz.so", "libz.so.1")
        self.assertEqual(self.covtab("merge", ".").stdout, merged())
        self.link("shard", "missing")
        self.assert_refused("shard: error: ", "merge", ".")

    def test_a_fifo_in_a_folder_is_not_waited_for(self):
        os.mkfifo(self.folder / "fifo")
        self.assertEqual(self.covtab("merge", ".").stdout, merged())

    def test_the_output_is_passed_over_however_it_is_named(self):
        self.link("link.tsv", "all.tsv")
        for name in "all.tsv", "./all.tsv", self.folder / "all.tsv", "link.tsv":
            with self.subTest(name):
                output = self.write("all.tsv", merged())
                self.covtab("merge", ".", "-o", name)
                self.assertEqual(output.read_text(), merged())

    def test_redirected_output_is_passed_over(self):
        self.assertEqual(self.shell("covtab merge . > all.tsv").stderr, "")
        self.assertEqual((self.folder / "all.tsv").read_text(), merged())

    def test_a_folder_without_reports_is_an_error(self):
        self.write("site/style.css", "body { color: red }\n")
        self.assert_refused("error: ", "merge", "site")

    def test_there_may_be_more_files_than_descriptors(self):
        for n in range(300):
            self.write(f"in/{n}/run.info", RUN)
        ran = self.shell("ulimit -n 32 && covtab merge -j4 in")
        self.assertEqual(ran.stdout, merged(300))


if __name__ == "__main__":
    main()
