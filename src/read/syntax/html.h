/* A streaming HTML tokenizer. It keeps no tree, so nesting costs nothing. */
#ifndef COVTAB_READ_SYNTAX_HTML_H
#define COVTAB_READ_SYNTAX_HTML_H

#include "base/buffer.h"
#include "base/scan.h"

/* The elements that reports are made of. */
enum element {
    ELEMENT_OTHER,
    ELEMENT_CELL,
    ELEMENT_ROW,
    ELEMENT_TABLE,
    ELEMENT_LINK,
    ELEMENT_SPAN,
    ELEMENT_PRE,
    ELEMENT_TITLE
};

struct tag {
    const char *start; /* its `<` */
    struct slice attributes;
    enum element element;
    bool closing;
};

struct html {
    struct scanner scanner;
    const char *at; /* after the last tag */
};

struct html html_start(struct slice padded);
void html_move(struct html *html, const char *to);

static inline struct slice html_rest(const struct html *html)
{
    return slice_between(html->at, html->scanner.end);
}

/* Passes over text; a comment is a tag of no element. If no whole tag is left, it returns false and
 * stops at whatever more text may complete. */
bool html_next_tag(struct html *html, struct tag *tag);

/* The same, but quicker for passing over most end tags other than those of `table` and `pre`. */
bool html_next_tag_in_body(struct html *html, struct tag *tag);

/* Without its quotes; empty if absent. */
struct slice html_attribute(const struct tag *tag, struct slice name);

/* The same for `class`, which mostly comes first. */
static inline struct slice html_class(const struct tag *tag)
{
    struct slice rest = tag->attributes;
    if (slice_take(&rest, SLICE(" class=\"")))
        return slice_between(rest.bytes, scan_find(rest.bytes, slice_end(rest), '"'));
    return html_attribute(tag, SLICE("class"));
}

/* The text up to the next tag. Returns false if more of it may come. */
static inline bool html_peek_text(const struct html *html, struct slice *text)
{
    const char *stop = scan_find(html->at, html->scanner.end, '<');
    *text = slice_between(html->at, stop);
    return stop < html->scanner.end;
}

/* Takes the text of a cell and its end tag, if no other tag comes between. */
static inline bool html_take_plain_cell(struct html *html, struct slice *text)
{
    const struct slice end_tag = SLICE("</td>");
    if (!html_peek_text(html, text) ||
        !slice_starts_with(slice_skip(html_rest(html), text->length), end_tag))
        return false;
    html->at += text->length + end_tag.length;
    return true;
}

/* Decodes entities once. `out` has room for the text's length. Returns the new length. */
size_t html_decode(struct slice text, char *out);

/* Appends the decoded text of markup, without its tags. */
void html_append_text(struct buffer *out, struct slice markup);

#endif
