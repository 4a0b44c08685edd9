/* What extractors add to the text of a page: rules, links, escapes and typography. Text in
 * which a link is sought is padded. */
#ifndef COVTAB_READ_TABLE_MARKUP_H
#define COVTAB_READ_TABLE_MARKUP_H

#include "base/buffer.h"
#include "base/scan.h"

/* Passes over padded text up to either byte, a backslash, or what is not printable ASCII. */
static inline struct slice skip_plain(struct slice text, char first, char second)
{
    size_t done = 0;
    for (; done < text.length; done += 16) {
        const char *at = text.bytes + done;
        unsigned found = scan_either(at, first, second) | scan_equal(at, '\\') | scan_unusual(at);
        if (found)
            return slice_skip(text, done + word_lowest_bit(found));
    }
    return slice_skip(text, done);
}

/* Is the text empty, or does it only draw the table? */
bool is_rule(struct slice text);

/* A rule, or one of the images that genhtml draws its own with. */
static inline bool is_drawing(struct slice text)
{
    return is_rule(text) || slice_starts_with(slice_trim(text), SLICE("!["));
}

/* pandoc draws a rule for each column, above or below the heading. */
static inline bool is_pandoc_rule(struct slice line)
{
    return slice_starts_with(line, SLICE("  --")) && slice_contains(line, SLICE("- -"));
}

enum link { LINK_NONE, LINK_WHOLE, LINK_UNCLOSED };

/* Takes [label](target) or [label][7] from the start of the text, if it is whole. */
enum link take_link(struct slice *text, struct slice *label);

/* Takes the (target) or [7] that follows a link's label. */
bool take_link_target(struct slice *text);

/* Takes the [7] that lynx puts before a link. */
bool take_link_number(struct slice *text);

/* Markdown has backslashes, and the entities of HTML. */
static inline bool may_have_escapes(struct slice markdown)
{
    return slice_has(markdown, '\\') || slice_has(markdown, ';');
}

/* Appends Markdown without the backslashes before its punctuation. */
void append_unescaped(struct buffer *out, struct slice text);

/* Appends a line without links and escapes, and with plain quotes and dashes. */
void append_without_markup(struct buffer *out, struct slice line);

#endif
