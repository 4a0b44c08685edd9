/* A report may be one line of any length, and memory follows only what is distinct in it. */
#include "support/scenario.h"

#include <stddef.h>

enum { REPORT_SIZE = 16 << 20, MOST_MEMORY = 3 << 20 };

union size_note {
    size_t size;
    max_align_t alignment;
};

/* `context` is what is left of the budget. */
static void *resize_within_budget(void *context, void *block, size_t size)
{
    size_t *left = context;
    union size_note *note = block ? (union size_note *)block - 1 : NULL;
    size_t room = *left + (note ? note->size : 0);
    if (size > room)
        return NULL;
    *left = room - size;
    note = heap.resize(NULL, note, size > 0 ? sizeof *note + size : 0);
    if (size == 0)
        return NULL;
    note->size = size;
    return note + 1;
}

#define CLASS                                                                                    \
    "<class name='A' filename='/a'><methods><method name='f'><lines><line number='1' hits='1'/>" \
    "</lines></method></methods></class>"
#define PACKAGE                                                                                   \
    "<package name='p'><class name='p/A'><method name='f' desc='()V' line='1'><counter "          \
    "type='METHOD' covered='1'/></method></class><sourcefile name='A.java'><line nr='1' ci='1'/>" \
    "</sourcefile></package>"
#define ENTRY \
    "\"/a\":{\"statementMap\":{\"0\":{\"start\":{\"line\":1}}},\"s\":{\"0\":1},\"f\":{},\"b\":{}}"
#define PYTHON "\"/a\":{\"executed_lines\":[1],\"missing_lines\":[]"
#define SEGMENT "[1,1,1,true,true,false]"
#define LLVM "{\"data\":[{\"files\":[{\"filename\":\"/a\",\"segments\":[" SEGMENT

TEST(memory_does_not_follow_the_length_of_a_report)
{
    static const struct {
        const char *start, *repeated, *end;
    } reports[] = {
        {"<coverage><packages>", CLASS, "</packages></coverage>"},
        {"<coverage><packages>" CLASS "<!--", "a remark ", "--></packages></coverage>"},
        {"<report name='r'>", PACKAGE, "</report>"},
        {"<report name='r'><group name='g'>", PACKAGE, "</group></report>"},
        {"<coverage><project><file path='/a'>", "<line num='1' type='stmt' count='1'/>",
         "</file></project></coverage>"},
        {"mode: count\n", "example.com/shop/a.go:1.1,1.9 1 1\n", ""},
        {"{" ENTRY, "," ENTRY, "}"},
        {"{\"files\":{" PYTHON ",\"contexts\":[0", ",{\"1\":[\"test\"]}", "]}}}"},
        {LLVM, "," SEGMENT, "]}]}]}"},
        {"", LLVM "]}]}]}", ""},
    };
    enter_scratch_folder();
    EACH (report, reports) {
        struct buffer text = {.allocator = &heap};
        buffer_append_string(&text, report->start);
        while (text.length < REPORT_SIZE)
            buffer_append_string(&text, report->repeated);
        buffer_append_string(&text, report->end);
        size_t budget = MOST_MEMORY;
        struct trial run = {.standard_input = buffer_slice(&text),
                            .allocator = &(covtab_allocator){resize_within_budget, &budget}};
        run_covtab(&run, "merge -j1 --format lcov");
        if (run.status != COVTAB_OK ||
            !slice_contains(buffer_slice(&run.out), SLICE("\nLF:1\nLH:1\n")))
            fail_msg("%s: %.*s", report->repeated, SLICE_ARGS(buffer_slice(&run.messages)));
        run_release(&run);
        buffer_release(&text);
    }
}

RUN_TESTS(cmocka_unit_test(memory_does_not_follow_the_length_of_a_report))
