/* A row of a function page just as genhtml writes it, up to the start of the next:
 *
 *     <td class="coverFn"><a href="LINK">NAME</a></td> <td class="coverFnHi">12</td> </tr> <tr>
 */
#ifndef COVTAB_READ_GENHTML_USUAL_ROW_H
#define COVTAB_READ_GENHTML_USUAL_ROW_H

#include "read/syntax/number.h"

struct usual_row {
    struct slice link, name;
    uint64_t hits;
};

/* Takes the text before the next tag, and the markup, if that comes there. */
ALWAYS_INLINE bool take_markup(const char **at, const char *end, struct slice markup)
{
    const char *open = scan_find(*at, end, '<');
    *at = open + markup.length;
    return (size_t)(end - open) >= markup.length && memcmp(open, markup.bytes, markup.length) == 0;
}

/* The text is padded. */
static inline bool take_usual_row(struct slice *text, struct usual_row *row)
{
    const struct slice name_end = SLICE("</a></td>");
    const char *at = text->bytes, *end = slice_end(*text);
    if (!take_markup(&at, end, SLICE("<td class=\"coverFn\"><a href=\"")))
        return false;
    row->link = slice_between(at, scan_find(at, end, '"'));
    at = scan_find(at, end, '>');
    if (at == end || at != slice_end(row->link) + 1)
        return false;
    const char *name = ++at;
    if (!take_markup(&at, end, name_end))
        return false;
    row->name = slice_between(name, at - name_end.length);
    if (!take_markup(&at, end, SLICE("<td class=\"coverFn")) ||
        (memcmp(at, "Hi\">", 4) != 0 && memcmp(at, "Lo\">", 4) != 0))
        return false;
    at += 4;
    if (!number_take_digits(&at, &row->hits) || at >= end || *at != '<' ||
        !take_markup(&at, end, SLICE("</td>")) || !take_markup(&at, end, SLICE("</tr>")) ||
        !take_markup(&at, end, SLICE("<tr>")))
        return false;
    *text = slice_between(at, end);
    return true;
}

#endif
