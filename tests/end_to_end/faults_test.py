"""System calls that fail, stutter or meet a signal. Needs a plain build, linked to glibc."""

import errno
import gzip
import itertools
import os
import shutil
import signal
import subprocess
import unittest
from pathlib import Path

from support import ENVIRONMENT, FIXTURES, TIME_LIMIT, CommandTest, main, needs

EVERY_TURN = 0
OLD = "the old report\n"
WRITERS = [
    *(("merge", "--format", format) for format in
      ("table", "tsv", "csv", "json", "markdown", "lcov", "cobertura", "html")),
    ("summary",),
    ("summary", "--format", "badge"),
    ("check", "--fail-under-lines", "100", "--format", "junit"),
    ("diff", "in/small.info"),
]


def tracefile(sources):
    return "".join(f"SF:/src/file{n}.c\nFN:1,function{n}\nFNDA:{n},function{n}\nDA:1,{n}\n"
                   "end_of_record\n" for n in range(sources))


@needs("cc", "gzip")
class Faults(CommandTest):
    @classmethod
    def setUpClass(cls):
        cls.library = cls.make_class_folder() / "faults.so"
        subprocess.run(["cc", "-D_GNU_SOURCE", "-shared", "-fPIC", "-o", cls.library,
                        Path(__file__).with_name("faults_preload.c"), "-ldl"],
                       check=True, timeout=TIME_LIMIT)

    def setUp(self):
        super().setUp()
        self.write("in/large.info", tracefile(12000))  # several blocks to read, and to write
        self.write("in/small.info", tracefile(3))
        self.write("in/deeper/packed.info.gz", gzip.compress(tracefile(500).encode()))
        shutil.copy(FIXTURES / "samples/llvm-globals.txt", self.folder / "in")
        self.output = self.write("out/report", OLD)

    def with_fault(self, call, turn, fault, command, *arguments, jobs=("-j2",), **options):
        """Returns None if the command made fewer calls than `turn`. With `jobs` the command
        skips the files of the CPU quota, where a fault would rightly go unreported."""
        mark = self.folder / "struck"
        mark.unlink(missing_ok=True)
        self.output.write_text(OLD)
        environment = {**ENVIRONMENT, "LD_PRELOAD": str(self.library), "FAULT_CALL": call,
                       "FAULT_TURN": str(turn), "FAULT": fault, "FAULT_MARK": str(mark),
                       "FAULT_ROOT": str(self.folder)}
        ran = self.covtab(command, *jobs, *arguments, env=environment, status=None, **options)
        return ran if mark.exists() else None

    def in_turn(self, call, fault, *arguments, **options):
        """Runs the command once for each time that it calls `call`, with the fault there."""
        for turn in itertools.count(1):
            ran = self.with_fault(call, turn, fault, *arguments, **options)
            if not ran:
                self.assertGreater(turn, 1, f"{call} was never called")
                return
            yield ran

    def assert_output_is(self, expected):
        self.assertEqual(os.listdir(self.output.parent), [self.output.name])
        self.assertTrue(self.output.read_text() == expected, "the output file differs")

    def assert_each_failure_is_trouble(self, call, error, *arguments, **options):
        for ran in self.in_turn(call, f"error {error}", *arguments, **options):
            self.assertEqual((ran.returncode, ran.stdout), (2, ""), ran.stderr)
            self.assertRegex(ran.stderr, f"(?m)^covtab: .*error: .*{os.strerror(error)}")
            self.assert_output_is(OLD)

    def test_each_failed_step_of_reading_is_trouble_and_writes_nothing(self):
        steps = {"read": errno.EIO, "open64": errno.EACCES, "opendir": errno.EACCES,
                 "readdir64": errno.EIO, "socketpair": errno.EMFILE, "recv": errno.ENOBUFS}
        for (call, error), jobs in itertools.product(steps.items(), ("-j1", "-j4")):
            with self.subTest(call, jobs=jobs):
                self.assert_each_failure_is_trouble(call, error, "merge", jobs, "in",
                                                    "-o", self.output)

    def test_a_file_that_threads_share_is_read_whole_or_is_trouble(self):
        table = self.covtab("merge", "in/large.info").stdout
        arguments = "merge", "-j4", self.write("large.tsv", table), "-o", self.output
        for ran in self.in_turn("pread64", f"error {errno.EIO}", *arguments):
            # Any of these calls may be a thread's read past the end, where nothing is lost.
            self.assertIn(ran.returncode, (0, 2), ran.stderr)
            self.assert_output_is(OLD if ran.returncode else table)
        ran = self.with_fault("pread64", EVERY_TURN, f"error {errno.EIO}", *arguments)
        self.assertEqual(ran.returncode, 2, ran.stderr)
        self.assert_output_is(OLD)
        ran = self.with_fault("pread64", EVERY_TURN, "stutter", *arguments)
        self.assertEqual(ran.returncode, 0, ran.stderr)
        self.assert_output_is(table)

    def test_each_failed_read_of_a_pipe_is_trouble_and_prints_nothing(self):
        text = tracefile(12000).encode()
        for name, data in ("plain", text), ("packed", gzip.compress(text, 0)):
            with self.subTest(name):
                self.assert_each_failure_is_trouble("read", errno.EIO, "merge", stdin=data)

    def test_a_failure_to_feed_gzip_is_trouble(self):
        for ran in self.in_turn("send", f"error {errno.ENOBUFS}", "merge", "in"):
            if ran.returncode == 0:  # all was sent before
                self.assertTrue(ran.stdout == self.covtab("merge", "in").stdout)
            else:
                self.assertEqual((ran.returncode, ran.stdout), (2, ""))
                self.assertIn("packed.info.gz: error: ", ran.stderr)

    def test_keep_going_skips_the_whole_of_an_input_whose_read_fails(self):
        inputs = {"in/large.info", "in/small.info"}
        for ran in self.in_turn("read", f"error {errno.EIO}", "merge", "--keep-going", *inputs):
            (sound,) = (name for name in inputs if name not in ran.stderr)
            self.assertEqual(ran.returncode, 2)
            self.assertTrue(ran.stdout == self.covtab("merge", sound).stdout, ran.stderr)

    def test_each_failed_write_is_trouble_and_leaves_the_old_file(self):
        for writer in WRITERS:
            with self.subTest(writer):
                self.assert_each_failure_is_trouble("write", errno.ENOSPC, *writer, "in/large.info",
                                                    "-o", self.output)

    def test_each_failed_write_to_standard_output_is_trouble(self):
        whole = self.covtab("merge", "in").stdout
        for ran in self.in_turn("write", f"error {errno.EIO}", "merge", "in"):
            self.assertEqual(ran.returncode, 2)
            self.assertRegex(ran.stderr, f"error: .*{os.strerror(errno.EIO)}")
            self.assertTrue(whole.startswith(ran.stdout), "the output has a hole")

    def test_each_failed_step_of_replacing_is_trouble_and_leaves_the_old_file(self):
        for call in "open64", "fchmod", "fsync", "close", "rename":
            with self.subTest(call):
                self.assert_each_failure_is_trouble(call, errno.EIO, "merge", "-o", self.output,
                                                    stdin=tracefile(3))

    def test_each_failure_of_the_demangling_filter_is_trouble(self):
        for call in "read", "write":
            with self.subTest(call):
                self.assert_each_failure_is_trouble(call, errno.EIO, "demangle", "-o", self.output,
                                                    stdin="_Z1fv\n" * 50000)

    def test_a_signal_at_any_write_leaves_the_old_file_and_no_other(self):
        for number in signal.SIGTERM, signal.SIGINT, signal.SIGHUP:
            for jobs in "-j1", "-j4":
                with self.subTest(number.name, jobs=jobs):
                    for ran in self.in_turn(
                            "write", f"signal {number:d}", "merge", jobs, "in", "-o", self.output,
                            preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)):
                        self.assertEqual(ran.returncode, -number, ran.stderr)
                        self.assert_output_is(OLD)

    def test_an_ignored_signal_does_not_disturb_the_write(self):
        ran = self.with_fault("write", 1, f"signal {signal.SIGHUP:d}", "merge", "in", "-o",
                              self.output,
                              preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
        self.assertEqual(ran.returncode, 0)
        self.assert_output_is(self.covtab("merge", "in").stdout)

    def test_short_and_interrupted_transfers_change_nothing(self):
        expected = self.covtab("merge", "in").stdout
        for call in "read", "write", "recv", "send":
            with self.subTest(call):
                ran = self.with_fault(call, EVERY_TURN, "stutter", "merge", "in", "-o", self.output)
                self.assertEqual(ran.returncode, 0, ran.stderr)
                self.assert_output_is(expected)

    def test_threads_that_cannot_start_change_nothing(self):
        expected = self.covtab("merge", "-j1", "in")
        fault = (f"error {errno.EAGAIN}", "merge", "-j4", "in")
        for ran in (self.with_fault("pthread_create", EVERY_TURN, *fault),
                    *self.in_turn("pthread_create", *fault)):
            self.assertEqual((ran.returncode, ran.stderr), (0, expected.stderr))
            self.assertTrue(ran.stdout == expected.stdout, "the output differs")

    @unittest.skipUnless(len(os.sched_getaffinity(0)) > 1, "needs two CPUs")
    def test_a_quota_of_one_cpu_starts_no_thread_unless_asked(self):
        self.write("proc/self/cgroup", "0::/job\n")
        for quota, jobs, is_parallel in ((100000, [], False), (100000, ["-j2"], True),
                                         (200000, [], True), ("max", [], True)):
            with self.subTest(quota=quota, jobs=jobs):
                self.write("sys/fs/cgroup/job/cpu.max", f"{quota} 100000\n")
                ran = self.with_fault("pthread_create", 1, f"error {errno.EAGAIN}", "merge", "in",
                                      jobs=jobs)
                self.assertEqual(ran is not None, is_parallel)


if __name__ == "__main__":
    main()
