#include "checkout/text.h"

#include "base/path.h"
#include "base/scan.h"
#include "checkout/state.h"
#include "platform/files.h"

#include <errno.h>

enum { LARGEST_TEXT = LARGEST_TEXT_MIB << 20 };

int read_to_end(covtab_reader reader, struct buffer *text, size_t limit)
{
    for (size_t got = 1; got > 0; text->length += got) {
        if (text->length > limit)
            return EFBIG;
        if (!buffer_reserve(text, 2 * (size_t)SCAN_PADDING))
            return ENOMEM;
        int error = reader.read(reader.context, text->bytes + text->length,
                                text->capacity - text->length - SCAN_PADDING, &got);
        if (error)
            return error;
    }
    memset(text->bytes + text->length, 0, SCAN_PADDING);
    return 0;
}

/* `text` holds the path, and then the file. A pipe or a device is never opened. */
static covtab_status read_in_place(struct buffer *text, enum text_state *state)
{
    struct file_facts facts;
    struct file file;
    TRY(memory_status(buffer_string(text)));
    text->length = 0;
    if (file_examine(text->bytes, &facts) != 0 || facts.kind != FILE_REGULAR)
        return COVTAB_OK;
    int error = facts.size > LARGEST_TEXT ? EFBIG : file_open(&file, text->bytes, facts.kind);
    if (!error) {
        error = buffer_reserve(text, (size_t)facts.size + 2 * (size_t)SCAN_PADDING)
                    ? read_to_end(file_reader(&file), text, LARGEST_TEXT)
                    : ENOMEM;
        file_close(&file);
    }
    *state = !error ? TEXT_READ : error == EFBIG ? TEXT_TOO_LARGE : TEXT_UNREADABLE;
    text->length = error ? 0 : text->length;
    return buffer_status(text);
}

covtab_status checkout_read_unshown(const struct checkout *checkout, struct slice path,
                                    struct buffer *text, enum text_state *state)
{
    *state = TEXT_ABSENT;
    checkout_full_path(checkout, path, text);
    return read_in_place(text, state);
}

covtab_status read_text_anywhere(struct slice path, struct buffer *text, enum text_state *state)
{
    *state = TEXT_ABSENT;
    text->length = 0;
    buffer_append(text, path);
    return read_in_place(text, state);
}

/* Hidden files that git does not track, such as .env, are where secrets lie. Without git, a
 * hidden folder may still hold code. */
static covtab_status may_be_shown(struct checkout *checkout, struct slice path, bool *may)
{
    bool is_hidden = false;
    for (struct cut cut = {.after = path, .found = true}; *may && cut.found;) {
        cut = slice_cut(cut.after, '/');
        is_hidden |= slice_starts_with(cut.before, SLICE("."));
        *may = !slice_equal_caseless(cut.before, SLICE(".git"));
    }
    if (!*may || !is_hidden)
        return COVTAB_OK;
    bool is_tracked;
    TRY(checkout_is_tracked(checkout, &is_tracked));
    *may = is_tracked || !slice_starts_with(path_name(path), SLICE("."));
    return *may ? checkout_has_file(checkout, path, may) : COVTAB_OK;
}

covtab_status checkout_read_text(struct checkout *checkout, struct slice path, struct buffer *text,
                                 enum text_state *state)
{
    *state = TEXT_ABSENT;
    text->length = 0;
    if (path_is_absolute(path) && !path_take_folder(&path, checkout->top))
        return COVTAB_OK;
    struct buffer resolved = {.allocator = text->allocator};
    bool found;
    covtab_status status = checkout_resolve(checkout, path, &resolved, &found);
    if (status == COVTAB_OK)
        status = may_be_shown(checkout, buffer_slice(&resolved), &found);
    if (status == COVTAB_OK && found)
        status = checkout_read_unshown(checkout, buffer_slice(&resolved), text, state);
    buffer_release(&resolved);
    return status;
}

char text_line_end(struct slice text)
{
    return slice_has(text, '\n') ? '\n' : '\r';
}

size_t text_count_lines(struct slice text)
{
    char end = text_line_end(text);
    return scan_count(text, end) + (text.length > 0 && text.bytes[text.length - 1] != end);
}

bool text_has_line(struct slice text, uint32_t number, struct slice line)
{
    char end = text_line_end(text);
    for (uint32_t passed = 1; passed < number && text.length > 0; passed++)
        text = slice_cut(text, end).after;
    return number > 0 && slice_equal(slice_trim(slice_cut(text, end).before), line);
}
