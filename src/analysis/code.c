#include "analysis/code.h"

#include "analysis/totals.h"
#include "base/scan.h"
#include "checkout/text.h"

#include <stdio.h>

static covtab_status find_lines(struct code *code)
{
    const covtab_allocator *allocator = code->text.allocator;
    struct slice text = buffer_slice(&code->text);
    char end = text_line_end(text);
    slice_take(&text, SLICE("\xef\xbb\xbf"));
    struct scanner scanner = scanner_start(text, end, end);
    for (const char *at = text.bytes;; at = scanner_next(&scanner) + 1) {
        TRY(memory_status(ARRAY_PUSH(allocator, code->starts, (uint32_t)(at - code->text.bytes))));
        if (at >= slice_end(text))
            break;
    }
    code->line_count = (uint32_t)code->starts.count - 1;
    return COVTAB_OK;
}

/* Tools give an empty file a first line. */
static bool is_too_short(const struct source *source, uint32_t line_count)
{
    uint32_t last = counters_last_line(source_counters(source, LINE_COUNTERS));
    return larger(last, counters_last_line(&source->change.all_lines)) > larger(line_count, 1);
}

static void add_gap(struct code_gaps *gaps, enum code_state state, uint32_t rank)
{
    gaps->counts[state]++;
    unsigned known = gaps->firsts[state]; /* inverted, so that zero is none */
    while (~rank > known && !atomic_compare_exchange_weak(&gaps->firsts[state], &known, ~rank))
        continue;
}

covtab_status code_read(const struct model *model, const struct source *source, struct code *code,
                        struct code_gaps *gaps)
{
    static const enum code_state states[] = {[TEXT_READ] = CODE_READ,
                                             [TEXT_ABSENT] = CODE_ABSENT,
                                             [TEXT_TOO_LARGE] = CODE_TOO_LARGE,
                                             [TEXT_UNREADABLE] = CODE_UNREADABLE};
    enum text_state state;
    code->text.allocator = model->runtime->allocator;
    code->starts.count = code->line_count = 0;
    TRY(checkout_read_text(model->checkout, source->from_top, &code->text, &state));
    code->state = slice_has(buffer_slice(&code->text), '\0') ? CODE_BINARY : states[state];
    if (code->state == CODE_READ) {
        TRY(find_lines(code));
        if (!is_too_short(source, code->line_count))
            return COVTAB_OK;
        code->state = CODE_TOO_SHORT;
        code->line_count = 0;
    }
    add_gap(gaps, code->state, source->rank);
    return COVTAB_OK;
}

void code_release(const struct model *model, struct code *code)
{
    code->text.allocator = model->runtime->allocator;
    buffer_release(&code->text);
    memory_release(model->runtime->allocator, code->starts.items);
    *code = (struct code){0};
}

struct slice code_line(const struct code *code, uint32_t line)
{
    if (line == 0 || line > code->line_count)
        return (struct slice){0};
    const uint32_t *starts = code->starts.items;
    struct slice text = {code->text.bytes + starts[line - 1], starts[line] - starts[line - 1] - 1};
    slice_take_last(&text, SLICE("\r"));
    return text;
}

void code_tell_gaps(const struct model *model, const struct code_gaps *gaps)
{
    _Static_assert(LARGEST_TEXT_MIB == 64, "a message below states the limit");
    static const char *const causes[CODE_STATES] = {
        [CODE_ABSENT] = "no such file is in the checkout. Run covtab there, or name it with "
                        "--source-root",
        [CODE_TOO_LARGE] = "the file is larger than 64 MiB",
        [CODE_UNREADABLE] = "the file cannot be read. Check its permissions",
        [CODE_BINARY] = "the file holds NUL bytes. If it is UTF-16, save it as UTF-8",
        [CODE_TOO_SHORT] = "the file is shorter than its measured lines. Check out the revision "
                           "that was tested, or run the tests again"};
    for (enum code_state state = CODE_ABSENT; state < CODE_STATES; state++) {
        unsigned count = gaps->counts[state];
        if (count == 0)
            continue;
        char others[MESSAGE_SIZE] = "";
        if (count > 1)
            snprintf(others, sizeof others, " and of %u more source%s", count - 1,
                     plural(count - 1));
        runtime_say(model->runtime, state == CODE_ABSENT ? COVTAB_NOTE : COVTAB_WARNING,
                    "the code of %.*s%s is left out: %s",
                    EXCERPT_ARGS(source_title(model->homes.items[~gaps->firsts[state]])), others,
                    causes[state]);
    }
}
