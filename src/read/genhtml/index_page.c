#include "read/genhtml/index_page.h"

#include "base/text.h"
#include "read/genhtml/genhtml.h"

static bool is_cell_of_class(const struct tag *tag, struct slice class)
{
    return tag->element == ELEMENT_CELL && !tag->closing && slice_equal(html_class(tag), class);
}

/* The breadcrumb is the first cell of its class. */
enum index_kind index_kind_of(struct slice start)
{
    if (!slice_contains(start, SLICE("headerValue")) || is_source_or_function_page(start))
        return INDEX_NONE;
    struct html html = html_start(start);
    bool after_view = false;
    for (struct tag tag; html_next_tag(&html, &tag);) {
        struct slice text;
        html_peek_text(&html, &text);
        if (after_view && is_cell_of_class(&tag, SLICE("headerValue")))
            return slice_trim(text).length > 0 ? INDEX_OF_SITE : INDEX_OF_FOLDER;
        after_view |= text_starts_with_words(text, SLICE("Current view:"));
    }
    return INDEX_NONE;
}

bool index_is_whole(struct slice page)
{
    return slice_contains(page, SLICE("versionInfo")) || slice_contains(page, SLICE("</html>"));
}

/* <td class="coverFile"><a href="src/index.html">src</a></td> */
bool index_next_row(struct html *html, struct index_row *row)
{
    for (struct tag tag; html_next_tag_in_body(html, &tag);) {
        if (!is_cell_of_class(&tag, SLICE("coverFile")) &&
            !is_cell_of_class(&tag, SLICE("coverDirectory")))
            continue;
        *row = (struct index_row){0};
        html_peek_text(html, &row->label);
        if (slice_trim(row->label).length == 0 && html_next_tag(html, &tag) &&
            tag.element == ELEMENT_LINK) {
            row->link = html_attribute(&tag, SLICE("href"));
            html_peek_text(html, &row->label);
        }
        row->label = slice_trim(row->label);
        if (row->label.length > 0)
            return true;
    }
    return false;
}
