#include "checkout/worded.h"

#include "base/text.h"
#include "checkout/state.h"

/* Beyond ASCII all counts, but for the blocks of punctuation, symbols and pictures. */
static bool is_foreign_letter(int32_t character)
{
    return (character >= 0xc0 && character < 0x2000) ||
           (character >= 0x3040 && character < 0xe000) ||
           (character >= 0x20000 && character < 0x40000);
}

bool line_is_worded(struct slice line)
{
    for (size_t i = 0; i < line.length; i++) {
        if (is_letter(line.bytes[i]) || is_digit(line.bytes[i]))
            return true;
    }
    while (line.length > 0) {
        if (is_foreign_letter(text_take_character(&line)))
            return true;
    }
    return false;
}

static covtab_status find_worded_lines(struct checkout *checkout, struct slice path,
                                       struct buffer *text, struct line_ranges *lines,
                                       enum text_state *state)
{
    bool found;
    TRY(checkout_resolve(checkout, path, text, &found));
    *state = found ? TEXT_READ : TEXT_ABSENT;
    if (!found || !slice_equal(buffer_slice(text), path))
        return COVTAB_OK;
    TRY(checkout_read_unshown(checkout, path, text, state));
    struct slice rest = buffer_slice(text);
    if (text_is_utf16(rest))
        *state = TEXT_UNREADABLE;
    if (slice_has(rest, '\0'))
        return COVTAB_OK;
    char end = text_line_end(rest);
    for (uint32_t number = 1; rest.length > 0; number++) {
        struct cut cut = slice_cut(rest, end);
        if (line_is_worded(cut.before))
            TRY(memory_status(
                line_ranges_add(text->allocator, lines, (struct line_range){number, number})));
        rest = cut.after;
    }
    return COVTAB_OK;
}

covtab_status checkout_worded_lines(struct checkout *checkout, struct slice path,
                                    struct line_ranges *lines, enum text_state *state)
{
    struct buffer text = {.allocator = checkout->runtime->allocator};
    lines->count = 0;
    covtab_status status = find_worded_lines(checkout, path, &text, lines, state);
    buffer_release(&text);
    return status;
}
