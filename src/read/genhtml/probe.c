/* Tells genhtml's pages from other markup. */
#include "read/genhtml/genhtml.h"

#include "base/text.h"
#include "read/reader.h"
#include "read/syntax/html.h"

static bool has_function_cell(struct slice text)
{
    for (struct cut cut; (cut = slice_cut_text(text, SLICE("tableHead"))).found; text = cut.after) {
        if (text_starts_with_words(slice_cut(slice_head(cut.after, 1000), '>').after,
                                   SLICE("Function Name")))
            return true;
    }
    return false;
}

static bool has_listing(struct slice text)
{
    for (struct cut cut; (cut = slice_cut_text(text, SLICE("<pre "))).found; text = cut.after) {
        struct tag tag = {.attributes = slice_between(cut.after.bytes - 1,
                                                      slice_end(slice_cut(cut.after, '>').before))};
        if (slice_equal(html_class(&tag), SLICE("source")))
            return true;
    }
    return false;
}

/* Both marks come right after a page's header, so its start is searched first. */
bool is_source_or_function_page(struct slice text)
{
    struct slice start = slice_head(text, USUAL_HEADER);
    return slice_has(text, '<') &&
           (has_function_cell(start) || has_listing(text) || has_function_cell(text));
}

/* Is this all that is left of a page that was cut off before its title? */
static bool is_start_of_page(struct slice bytes)
{
    struct slice doctype =
        SLICE("<!DOCTYPE HTML PUBLIC \"-//W3C//DTD HTML 4.01 Transitional//EN\">");
    slice_take(&bytes, BYTE_ORDER_MARK);
    return slice_starts_with(bytes, slice_head(doctype, bytes.length)) && bytes.length < 256 &&
           !slice_contains(bytes, SLICE("</"));
}

static struct probe probe_other_markup(const struct head *head)
{
    struct slice text = head->text;
    bool from_genhtml = slice_contains(text, SLICE("<title>LCOV - "));
    bool ends_early = from_genhtml ? !slice_contains(text, SLICE("tableHead")) &&
                                         !slice_contains(text, SLICE("</html>"))
                                   : is_start_of_page(head->bytes);
    if (ends_early && text.length < HEAD_SIZE / 2)
        return (struct probe){MATCH_BROKEN, "the page ends before its table" CUT_SHORT, 0};
    if (!from_genhtml)
        return (struct probe){0};
    return (struct probe){MATCH_NO_DATA,
                          "this is an index page, with no functions or lines; pass the folder of "
                          "the whole site, or its *.func.html pages",
                          0};
}

struct probe probe_page(const struct head *head)
{
    bool is_markup = slice_starts_with(slice_trim(head->text), SLICE("<"));
    if (is_source_or_function_page(head->text))
        return (struct probe){.match = is_markup ? MATCH_SURE : MATCH_LIKELY};
    return is_markup ? probe_other_markup(head) : (struct probe){0};
}
