/* What the reader makes of each form of patch. */
#include "support/testing.h"

#include "checkout/patch.h"

static void hear(void *out, const covtab_diagnostic *diagnostic)
{
    buffer_print(out, "line %u: %s", (unsigned)diagnostic->line, diagnostic->text);
}

static void append_ranges(struct buffer *out, struct line_ranges ranges)
{
    for (size_t i = 0; i < ranges.count; i++)
        buffer_print(out, " %u-%u", ranges.items[i].first, ranges.items[i].last);
}

/* A file is "[what may be a prefix]path added lines;". */
static struct buffer describe(struct slice text)
{
    static const char *const extents[] = {"", " copied", " untracked", " binary", " named"};
    struct buffer out = {.allocator = &heap};
    struct runtime runtime = test_runtime;
    runtime.listener = (covtab_listener){hear, NULL, &out};
    struct arena arena = {.allocator = &heap};
    struct patch patch = {&runtime, &arena, {0}};
    covtab_status status = patch_parse(&patch, text, "patch");
    for (size_t i = 0; status == COVTAB_OK && i < patch.files.count; i++) {
        const struct patched_file *file = &patch.files.items[i];
        size_t prefix = file->path.length - file->shortest;
        if (prefix > 0)
            buffer_print(&out, "[%.*s]", SLICE_ARGS(slice_head(file->path, prefix)));
        buffer_append(&out, slice_skip(file->path, prefix));
        buffer_append_string(&out, extents[file->extent]);
        append_ranges(&out, file->added);
        buffer_append_byte(&out, ';');
    }
    patch_release(&patch);
    arena_release(&arena);
    return out;
}

struct example {
    const char *patch, *expected;
};

static void check(const struct example *example, bool is_refused)
{
    struct buffer got = describe(slice_from(example->patch));
    struct slice expected = slice_from(example->expected), actual = buffer_slice(&got);
    expect_text(example->patch, is_refused ? slice_head(actual, expected.length) : actual,
                expected);
    buffer_release(&got);
}

#define HUNK "@@ -1,0 +2 @@\n+x\n"
#define PLAIN(old, new) "--- " old "\n+++ " new "\n"
#define GIT(old, new) "diff --git " old " " new "\nindex 1234567..89abcde 100644\n" PLAIN(old, new)
#define CREATED(old, new) \
    "diff --git " old     \
    " " new "\nnew file mode 100644\n" PLAIN("/dev/null", new) "@@ -0,0 +1 @@\n+x\n"
#define MAIL "From 1234567 Mon Sep 17 00:00:00 2001\nSubject: x\n\n"
#define A_C GIT("a/a.c", "b/a.c")

TEST(names_lose_their_prefixes_and_quotes)
{
    static const struct example examples[] = {
        {GIT("a/src/a.c", "b/src/a.c") HUNK, "src/a.c 2-2;"},
        {GIT("i/src/a.c", "w/src/a.c") HUNK, "src/a.c 2-2;"},
        {GIT("b/a.c", "b/a.c") HUNK, "b/a.c 2-2;"},
        {GIT("old/src/a.c", "src/a.c") HUNK, "src/a.c 2-2;"},
        {GIT("a/old/a.c", "b/new/a.c") HUNK, "[new/]a.c 2-2;"},
        {CREATED("a/b/a.c", "b/b/a.c"), "b/a.c 1-1;"},
        {CREATED("b/a.c", "b/a.c"), "b/a.c 1-1;"},
        {CREATED("before/x b/y.c", "after/x b/y.c"), "x b/y.c 1-1;"},
        {GIT("\"a/\\303\\266 \\\"q\\\"\\t.c\"", "\"b/\\303\\266 \\\"q\\\"\\t.c\"") HUNK,
         "\303\266 \"q\" .c 2-2;"},
        {PLAIN("a/a.c", "b/a.c") HUNK, "a.c 2-2;"},
        {PLAIN("v1/src/a.c\t2020-01-01", "./v2/src/a.c\t2020-01-02") HUNK, "[v2/]src/a.c 2-2;"},
        {PLAIN("a.c.orig  2020-01-01 10:00:00", "a.c   2020-01-01 10:00:01") HUNK, "a.c 2-2;"},
        {PLAIN("src\\a.c", "src\\a.c") HUNK, "src/a.c 2-2;"},
        {PLAIN("/dev/null", "b/src/a.c") HUNK, "[b/]src/a.c 2-2;"},
        {PLAIN("src/a.c", "-") HUNK, "src/a.c 2-2;"},
        {PLAIN("/dev/null", "src/a.c") HUNK, "src/a.c 2-2;"},
        {PLAIN("/dev/null", "v2/a.c") HUNK PLAIN("v1/b.c", "v2/b.c") HUNK,
         "[v2/]a.c 2-2;[v2/]b.c 2-2;"},
    };
    EACH (example, examples)
        check(example, false);
}

TEST(only_added_lines_of_files_that_remain_count)
{
    static const struct example examples[] = {
        {"", ""},
        {"\xef\xbb\xbf\r\n", ""},
        {A_C "@@ -1,3 +1,4 @@ f()\n a\n-b\n+c\n+d\n\n@@ -9 +10,2 @@\n-e\n\\ No newline\n+e\n+f\n"
             "\\ No newline at end of file\n",
         "a.c 2-3 10-11;"},
        {A_C "@@ -1,2 +1,3 @@\n--- a/b.c\n+++ b/b.c\n+@@ -1 +1 @@\n diff --git a/c b/c",
         "a.c 1-2;"},
        {"--- a/a.c\r\n+++ b/a.c\r\n@@ -1 +1,2 @@\r\n\r\n+x\r\n", "a.c 2-2;"},
        {"diff --git a/a.c b/a.c  \r--- a/a.c  \r+++ b/a.c  \r@@ -1,0 +2 @@  \r+x  \r", "a.c 2-2;"},
        {A_C "@@ -2 +1,0 @@\n-x\n", ""},
        {"From 1 Mon Sep 17\nSubject: x\n\n@@ -1 +1 @@ was wrong\nOnly in CI: this\n+ one\n---\n "
         "a.c | 1 +\n\n" A_C HUNK "-- \n2.39.5\n\n",
         "a.c 2-2;"},
        {"diff --git a/a.c b/a.c\ndeleted file mode 100644\nindex 1234567..0000000\n" PLAIN(
             "a/a.c", "/dev/null") "@@ -1 +0,0 @@\n-x\n" CREATED("a/a.c", "b/a.c"),
         "a.c 1-1;"},
        {MAIL PLAIN("a/b.c", "b/b.c") HUNK PLAIN("old", "new") "---\n\n" A_C HUNK, "a.c 2-2;"},
        {MAIL PLAIN("a/b.c", "b/b.c") "@@ -2 +2 @@\n---\n+x\n", "b.c 2-2;"},
        {MAIL "---\n" PLAIN("a/b.c", "b/b.c") HUNK A_C HUNK, "b.c 2-2;a.c 2-2;"},
        {"diff --git a/a.c b/a.c\ndeleted file mode 100644\nindex 1234567..0000000\n", ""},
        {PLAIN("a.c", "/dev/null") "@@ -1 +0,0 @@\n-x\n", ""},
        {"diff --git a/a.c b/a.c\nnew file mode 100644\nindex 0000000..e69de29\n", ""},
        {"diff --git a/a.c b/a.c\nold mode 100644\nnew mode 100755\n", ""},
        {"diff --git a/a.c b/a.c\nnew file mode 120000\n" PLAIN("/dev/null", "b/a.c") HUNK, ""},
        {"Submodule lib 1234567..89abcde:\n  > Work\n", ""},
        {"diff --git a/a.c b/b.c\nsimilarity index 100%\nrename from a.c\nrename to b.c\n", ""},
        {"diff --git x/a.c y/a.c\nsimilarity index 90%\nrename from x/a.c\nrename to y/a.c\n" PLAIN(
             "x/a.c", "y/a.c") HUNK,
         "y/a.c 2-2;"},
    };
    EACH (example, examples)
        check(example, false);
}

TEST(a_file_whose_lines_are_not_listed_is_marked)
{
    static const struct example examples[] = {
        {"diff --git a/a.c b/b.c\nsimilarity index 100%\ncopy from a.c\ncopy to b.c\n",
         "b.c copied;"},
        {"diff --git a/x y.c b/x y.c\nindex 1..2\nBinary files a/x y.c and b/x y.c differ\n",
         "x y.c binary;"},
        {"diff --git a/x b/x\nindex 1..2\nGIT binary patch\nliteral 2\nJcmZQz0RRFo\n\n" A_C HUNK,
         "x binary;a.c 2-2;"},
        {"Binary files v1/x and v2/x differ\n", "[v2/]x binary;"},
        {"Only in v1/src: old.c\nOnly in v2/src: new.c\n" PLAIN("v1/a.c", "v2/a.c") HUNK,
         "[v2/]src/new.c named;[v2/]a.c 2-2;"},
    };
    EACH (example, examples)
        check(example, false);
}

TEST(what_is_no_whole_patch_is_refused)
{
    static const struct example examples[] = {
        {"fatal: bad revision\n", "line 0: this is no unified diff"},
        {"*** a.c\n--- b.c\n***************\n*** 1 ****\n! x\n", "line 0: this is no unified diff"},
        {"diff --cc a.c\nindex 1,2..3\n", "line 1: this is the combined diff"},
        {"Binary files a/x and b/x differ\n\x1b[1mdiff --git a/a.c b/a.c\x1b[m\n",
         "line 2: the patch is in colour"},
        {A_C HUNK A_C HUNK, "line 11: the patch changes a file a second time"},
        {A_C HUNK "diff --git a/a.c b/b.c\nrename from a.c\nrename to b.c\n",
         "line 9: the patch changes a file a second time"},
        {A_C HUNK "+y\n+z\n", "line 7: the patch is damaged"},
        {A_C HUNK " y\n" HUNK, "line 8: the patch is damaged"},
        {A_C HUNK HUNK, "line 7: the patch is damaged"},
        {A_C "@@ -1,0 +2,2 @@\n+x\n" A_C, "line 7: the patch is damaged"},
        {A_C "@@ -1 +1 @@\n[-x-]{+y+}\n\n", "line 6: the patch is damaged"},
        {A_C "@@ -1,0 +4294967295 @@\n+x\n", "line 5: the patch is damaged"},
        {A_C "@@ -1,0 +18446744073709551618 @@\n+x\n", "line 5: the patch is damaged"},
        {"diff --git a/a.c b/b.c\nsimilarity index 90%\nrename from a.c\nrename to b.c\n",
         "line 4: the patch is cut short"},
    };
    EACH (example, examples)
        check(example, true);
}

/* Nothing can tell a cut in a hunk's last line from a whole patch. */
TEST(a_patch_that_is_cut_anywhere_else_is_refused)
{
    static const char *const tails[] = {
        GIT("a/b.c", "b/b.c") "@@ -1 +1,2 @@\n y\n+",
        "diff -ru a/b.c b/b.c\n" PLAIN("a/b.c", "b/b.c") "@@ -0,0 +1 @@\n+",
        "@@ -5,0 +7,2 @@\n+y\n+"};
    EACH (tail, tails) {
        for (size_t length = 1; length < strlen(*tail); length++) {
            struct buffer text = {.allocator = &heap};
            buffer_print(&text, A_C HUNK "%.*s", (int)length, *tail);
            struct buffer got = describe(buffer_slice(&text));
            if (!slice_contains(buffer_slice(&got), SLICE("the patch is")))
                fail_msg("%s\ngave %s", text.bytes, buffer_string(&got));
            buffer_release(&got);
            buffer_release(&text);
        }
    }
}

TEST(a_line_is_worded_if_it_has_a_letter_or_a_digit)
{
    static const char *const worded[] = {"x", " 0,", "} // \xe6\x97\xa5", "\xd0\xb6"};
    static const char *const bare[] = {"", "\t});", "_", "\xef\xbb\xbf{", "// \xe2\x94\x80"};
    EACH (line, worded)
        assert_true(line_is_worded(slice_from(*line)));
    EACH (line, bare)
        assert_false(line_is_worded(slice_from(*line)));
}

RUN_TESTS(cmocka_unit_test(names_lose_their_prefixes_and_quotes),
          cmocka_unit_test(only_added_lines_of_files_that_remain_count),
          cmocka_unit_test(a_file_whose_lines_are_not_listed_is_marked),
          cmocka_unit_test(what_is_no_whole_patch_is_refused),
          cmocka_unit_test(a_patch_that_is_cut_anywhere_else_is_refused),
          cmocka_unit_test(a_line_is_worded_if_it_has_a_letter_or_a_digit))
