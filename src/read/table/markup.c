#include "read/table/markup.h"

#include "read/reader.h"
#include "read/syntax/typography.h"

bool is_rule(struct slice text)
{
    while ((text = slice_trim(text)).length > 0) {
        if (is_letter(text.bytes[0]) || text.bytes[0] == '_') /* as most names start */
            return false;
        if (slice_starts_with(text, SLICE("\xe2\x94")) /* box drawing */ ||
            slice_starts_with(text, BYTE_ORDER_MARK))
            text = slice_skip(text, 3);
        else if (slice_has(SLICE("-=+|:*[]`"), text.bytes[0]))
            text = slice_skip(text, 1);
        else
            return false;
    }
    return true;
}

/* Takes an opening bracket and all up to its match, and gives what lies between them. */
ALWAYS_INLINE bool take_bracketed(struct slice *text, const char pair[static 2],
                                  struct slice *inside)
{
    if (text->length == 0 || text->bytes[0] != pair[0])
        return false;
    struct slice rest = slice_skip(*text, 1);
    for (size_t depth = 1; (rest = skip_plain(rest, pair[0], pair[1])).length > 0;) {
        char byte = rest.bytes[0];
        depth += byte == pair[0];
        if (byte == pair[1] && --depth == 0) {
            *inside = slice_between(text->bytes + 1, rest.bytes);
            *text = slice_skip(rest, 1);
            return true;
        }
        rest = slice_skip(rest, byte == '\\' ? 2 : 1);
    }
    return false;
}

bool take_link_number(struct slice *text)
{
    enum { LONGEST = 12 };
    struct slice rest = slice_head(*text, LONGEST);
    if (!slice_take(&rest, SLICE("[")))
        return false;
    struct cut close = slice_cut(rest, ']');
    if (!close.found || !slice_is_digits(close.before))
        return false;
    *text = slice_skip(*text, close.before.length + 2);
    return true;
}

bool take_link_target(struct slice *text)
{
    enum { LONGEST = 4096 };
    struct slice start = slice_head(*text, LONGEST), target;
    if (!take_bracketed(&start, "()", &target))
        return take_link_number(text);
    *text = slice_skip(*text, target.length + 2);
    return true;
}

enum link take_link(struct slice *text, struct slice *label)
{
    struct slice rest = *text, inside;
    if (!slice_starts_with(rest, SLICE("[")))
        return LINK_NONE;
    if (!take_bracketed(&rest, "[]", &inside))
        return LINK_UNCLOSED;
    if (slice_is_digits(inside)) /* lynx's [7](anonymous namespace)::f() */
        return LINK_NONE;
    if (!take_link_target(&rest))
        return slice_starts_with(rest, SLICE("(")) ? LINK_UNCLOSED : LINK_NONE;
    *text = rest;
    *label = inside;
    return LINK_WHOLE;
}

static bool is_escape(struct slice text)
{
    return text.length > 1 && text.bytes[0] == '\\' && (signed char)text.bytes[1] > ' ' &&
           !is_letter(text.bytes[1]) && !is_digit(text.bytes[1]);
}

void append_unescaped(struct buffer *out, struct slice text)
{
    for (struct cut cut; (cut = slice_cut(text, '\\')).found;) {
        buffer_append(out, cut.before);
        text = slice_skip(text, cut.before.length);
        text = slice_skip(text, is_escape(text));
        buffer_append(out, slice_head(text, 1));
        text = slice_skip(text, 1);
    }
    buffer_append(out, text);
}

static void append_plain(struct buffer *out, struct slice text)
{
    size_t start = out->length;
    append_unescaped(out, text);
    undo_typography(out, start);
}

void append_without_markup(struct buffer *out, struct slice line)
{
    enum { LONGEST_LINK = 8192 };
    for (struct cut open; (open = slice_cut(line, '[')).found;) {
        append_plain(out, open.before);
        line = slice_skip(line, open.before.length);
        struct slice rest = slice_head(line, LONGEST_LINK), label = slice_head(line, 1);
        if (take_link_number(&line))
            continue;
        bool is_link = take_link(&rest, &label) == LINK_WHOLE;
        append_plain(out, label);
        line = is_link ? slice_between(rest.bytes, slice_end(line)) : open.after;
    }
    append_plain(out, line);
}
