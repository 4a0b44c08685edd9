/* The data of the page. What a browser makes of it is tested in tests/browser. */
#include "support/scenario.h"

#include "report/page/files.h"

#define PAGE_OF "merge --format html --source-root . "
#define EMBEDS_ONE "note: the page holds the code of 1 file; --no-source leaves it out"

struct page_case {
    const char *input, *command_line;
    const char *parts[3]; /* of the page */
    const char *message;  /* a part of the messages; NULL if there must be none */
};

static void check_page(const struct page_case *page)
{
    struct trial run = {.standard_input = slice_from(page->input)};
    run_covtab(&run, page->command_line);
    struct slice messages = buffer_slice(&run.messages);
    if (run.status != COVTAB_OK ||
        (page->message ? !slice_contains(messages, slice_from(page->message)) : messages.length))
        fail_msg("%s says: %.*s", page->command_line, SLICE_ARGS(messages));
    struct slice data = slice_cut_text(buffer_slice(&run.out), SLICE("id=\"overview\"")).after;
    EACH (part, page->parts) {
        if (*part && !slice_contains(data, slice_from(*part)))
            fail_msg("%s lacks %s in\n%.*s", page->command_line, *part, SLICE_ARGS(data));
    }
    run_release(&run);
}

#define CHECK_PAGES(...)                                     \
    do {                                                     \
        static const struct page_case all[] = {__VA_ARGS__}; \
        EACH (page, all)                                     \
            check_page(page);                                \
    } while (0)

TEST(the_overview_has_the_options_the_figures_and_the_functions_by_name)
{
    enter_scratch_folder();
    CHECK_PAGES(
        {SECTION("a.c", FUNCTION(1, 0, "z") FUNCTION(2, 7, "𝔸::f()") "DA:1,0\nDA:2,7\n"),
         PAGE_OF "--no-source",
         {"{\"decimals\":1,\"sort\":\"hits\",\"isChange\":false,",
          "{\"path\":\"a.c\",\"functions\":[1,2],\"lines\":[1,2],\"branches\":[0,0],\"mcdc\":[0,0]"
          "}",
          "[\"z\",0,0,1,0,0],\n[\"𝔸::f()\",7,0,2,0,2]]"},
         NULL},
        {TAB_HEADING "a\t9007199254740991\nb\t9007199254740992\n",
         PAGE_OF "--sort name --reverse --precision 3",
         {"\"decimals\":3,\"sort\":\"-name\"", "{\"path\":\"\",\"functions\":[2,2],\"lines\":null",
          "[\"a\",9007199254740991,0,0,0,0],\n[\"b\",\"9007199254740992\","},
         NULL},
        {OWN_HEADER,
         PAGE_OF "--sort source",
         {"\"sort\":\"source\"", "\"sources\":[],\"functions\":[]}"},
         NULL});
}

TEST(a_listing_has_the_lines_with_their_branches_and_conditions)
{
    enter_scratch_folder();
    CHECK_PAGES({SECTION("a.c", "DA:1,0\nDA:3,0\nDA:4,2\nDA:5,1\nBRDA:4,0,0,2\nBRDA:4,e0,1,0\n"
                                "BRDA:4,U0,2,0\nBRDA:6,0,jump,0\n"
                                "MCDC:4,1,t,1,0,a<b\nMCDC:4,1,f,0,0,a<b\n"),
                 PAGE_OF "--no-source",
                 {"\"lines\":[1,0,0,0,3,0,0,1,4,2,1,0,5,1,2,0,6,null,1,0]",
                  "\"branches\":[[4,2],[4,0,\"exception\",\"\"],[6,0,\"\",\"jump\"]]",
                  "\"conditions\":[[4,1,\"true\",\"a\\u003cb\"],[4,0,\"false\",\"a\\u003cb\"]]"},
                 NULL});
}

TEST(code_comes_only_from_the_checkout_and_cannot_end_its_element)
{
    enter_scratch_folder();
    write_file("project/a.c", SLICE("</script>\r\n\"\xf6\"\n"));
    write_file("outside.c", SLICE("private\n"));
#define IN_PROJECT "merge --format html --source-root project"
    CHECK_PAGES({SECTION("a.c", "DA:2,1\n"),
                 IN_PROJECT,
                 {"\"code\":[\"\\u003c/script>\",\"\\\"\xef\xbf\xbd\\\"\"]}</script>"},
                 EMBEDS_ONE},
                {SECTION("a.c", "DA:2,1\n"), IN_PROJECT " --no-source", {"\"code\":[]"}, NULL},
                {SECTION("a.c", "DA:3,1\n"), IN_PROJECT, {"\"code\":[]"}, "shorter than"},
                {SECTION("../outside.c", "DA:1,1\n"), IN_PROJECT, {"\"code\":[]"}, "no such file"});
}

TEST(a_change_brings_its_ranges_and_the_counts_round_them)
{
    enter_scratch_folder();
    write_file("a.c", SLICE("x\ny\nz\n"));
    write_file("change.diff", SLICE("--- a/a.c\n+++ b/a.c\n@@ -1,0 +2,2 @@\n+y\n+z\n"));
    CHECK_PAGES({SECTION("a.c", "DA:1,5\nDA:2,0\n"),
                 PAGE_OF "--patch change.diff",
                 {"\"isChange\":true", "\"lines\":[2,0,0,0]",
                  "\"changed\":[2,3],\"context\":[1,5,2,0],\"code\":[\"x\",\"y\",\"z\"]"},
                 EMBEDS_ONE});
}

TEST(any_number_of_threads_writes_each_listing_once_and_in_order)
{
    enum { SOURCES = 9, LINES = 1500 };
    enter_scratch_folder();
    struct buffer input = {.allocator = &heap};
    for (int source = 0; source < SOURCES; source++) {
        buffer_print(&input, "SF:%d.c\n", source);
        for (int line = 1; line <= LINES; line++)
            buffer_print(&input, "DA:%d,%d\n", line, source);
        buffer_append_string(&input, "end_of_record\n");
    }
    struct trial one = {.standard_input = buffer_slice(&input)}, four = one;
    run_covtab(&one, PAGE_OF "-j1");
    run_covtab(&four, PAGE_OF "-j4");
    assert_true(slice_equal(buffer_slice(&one.out), buffer_slice(&four.out)));
    struct cut cut = {.after = buffer_slice(&one.out)};
    int listings = 0;
    while ((cut = slice_cut_text(cut.after, SLICE(">{\"lines\":[1,"))).found)
        assert_int_equal(cut.after.bytes[0], '0' + listings++);
    assert_int_equal(listings, SOURCES);
    run_release(&one);
    run_release(&four);
    buffer_release(&input);
}

TEST(a_search_passes_over_the_page_whatever_code_it_holds)
{
    enter_scratch_folder();
    write_file("a.c", SLICE(PAGE("test", "io.c", PAGE_ROW(1, 2, "f")) TAB_HEADING "g\t1\n"));
    write_file("out/run.info", SLICE(SECTION("a.c", "DA:1,1\n")));
    struct trial writing = {0}, reading = {0};
    run_covtab(&writing, PAGE_OF "-o out/report.html out");
    assert_int_equal(writing.status, COVTAB_OK);
    run_covtab(&reading, "summary --format csv --no-header out");
    expect_text("the summary", buffer_slice(&reading.out),
                SLICE("a.c,,,,1,1,100.0,,,,,,\nTOTAL,,,,1,1,100.0,,,,,,\n"));
    run_release(&writing);
    run_release(&reading);
}

TEST(the_script_imports_nothing_and_cannot_end_its_element)
{
    static const char *const forbidden[] = {"\nimport ", "</script", "<!--"};
    EACH (text, forbidden)
        assert_false(slice_contains(slice_from(page_script), slice_from(*text)));
}

RUN_TESTS(cmocka_unit_test(the_overview_has_the_options_the_figures_and_the_functions_by_name),
          cmocka_unit_test(a_listing_has_the_lines_with_their_branches_and_conditions),
          cmocka_unit_test(code_comes_only_from_the_checkout_and_cannot_end_its_element),
          cmocka_unit_test(a_change_brings_its_ranges_and_the_counts_round_them),
          cmocka_unit_test(any_number_of_threads_writes_each_listing_once_and_in_order),
          cmocka_unit_test(a_search_passes_over_the_page_whatever_code_it_holds),
          cmocka_unit_test(the_script_imports_nothing_and_cannot_end_its_element))
