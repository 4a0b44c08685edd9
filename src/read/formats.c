#include "read/formats.h"

#include "base/text.h"
#include "read/syntax/html.h"
#include "read/table/heading.h"

static struct detection report_of(const struct format *format)
{
    return (struct detection){.content = CONTENT_REPORT, .format = format};
}

static struct detection no_report(enum content content, const char *problem)
{
    return (struct detection){.content = content, .problem = problem};
}

static bool is_tracefile(struct slice text)
{
    text = slice_trim(text);
    for (struct cut cut = {.after = text}; (cut = slice_cut_text(cut.after, SLICE("F:"))).found;) {
        struct slice before = slice_between(text.bytes, slice_end(cut.before));
        if ((slice_take_last(&before, SLICE("S")) || slice_take_last(&before, SLICE("K"))) &&
            (before.length == 0 || slice_ends_with(before, SLICE("\n"))))
            return true;
    }
    return slice_starts_with(text, SLICE("TN:"));
}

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
static bool is_page(struct slice text)
{
    enum { USUAL_HEADER = 6 * 1024 };
    struct slice start = slice_head(text, USUAL_HEADER);
    return slice_has(text, '<') &&
           (has_function_cell(start) || has_listing(text) || has_function_cell(text));
}

static struct detection detect_other_html(struct slice text)
{
    struct slice doctype =
        SLICE("<!DOCTYPE HTML PUBLIC \"-//W3C//DTD HTML 4.01 Transitional//EN\">");
    bool from_genhtml = slice_contains(text, SLICE("<title>LCOV - "));
    bool ends_early = from_genhtml ? !slice_contains(text, SLICE("tableHead")) &&
                                         !slice_contains(text, SLICE("</html>"))
                                   : slice_starts_with(text, slice_head(doctype, text.length)) &&
                                         text.length < 256 && !slice_contains(text, SLICE("</"));
    if (ends_early && text.length < DETECTION_SIZE / 2)
        return no_report(CONTENT_BROKEN, "the page ends before its table" CUT_SHORT);
    return no_report(CONTENT_OTHER, from_genhtml
                                        ? "this is an index page, with no functions or lines; pass "
                                          "the folder of the whole site, or its *.func.html pages"
                                        : "this markup holds no coverage data that covtab reads; "
                                          "pass a genhtml page or an LCOV tracefile");
}

static bool starts_page_header(struct slice line)
{
    while (line.length > 0 && slice_has(SLICE(" \t|"), line.bytes[0]))
        line = slice_skip(line, 1);
    return slice_starts_with(line, SLICE("LCOV - ")) ||
           slice_starts_with(line, SLICE("Current view:"));
}

static struct detection detect_table(struct slice text)
{
    uint64_t number = 1, partial_heading = 0, header = 0;
    for (struct slice rest = text; rest.length > 0; number++) {
        struct cut line = slice_cut(rest, '\n');
        struct layout layout;
        enum heading heading = heading_parse(line.before, &layout);
        if (heading == HEADING_WHOLE)
            return report_of(&table_format);
        partial_heading = !partial_heading && heading == HEADING_PARTIAL ? number : partial_heading;
        header = !header && starts_page_header(line.before) ? number : header;
        rest = line.after;
    }
    if (partial_heading)
        return (struct detection){CONTENT_UNREAD, NULL, HEADING_PARTIAL_PROBLEM, partial_heading};
    if (header && slice_contains(text, SLICE("Source code")))
        return (struct detection){
            CONTENT_UNREAD, NULL,
            "lines cannot be read from the text of a source page; pass it as HTML", header};
    if (header && slice_contains(text, SLICE("functions)")))
        return (struct detection){CONTENT_BROKEN, NULL, NO_TABLE_PROBLEM, header};
    return no_report(CONTENT_OTHER,
                     "this is no coverage report; covtab reads LCOV tracefiles, genhtml pages, and "
                     "tables headed 'Function Name, Hit count' or 'function, hits, source'");
}

static struct detection detect_text(struct slice text)
{
    /* First, since the names under covtab's own header may look like anything. */
    struct layout layout;
    if (heading_parse(slice_cut(slice_head(text, 100), '\n').before, &layout) == HEADING_WHOLE)
        return report_of(&table_format);
    bool is_markup = slice_starts_with(slice_trim(text), SLICE("<"));
    if (is_markup && is_page(text))
        return report_of(&page_format);
    if (is_tracefile(text))
        return report_of(&tracefile_format);
    if (is_markup)
        return detect_other_html(text);
    return is_page(text) ? report_of(&page_format) : detect_table(text);
}

struct detection detect_format(struct slice head)
{
    if (slice_starts_with(head, SLICE("\xff\xfe")) || slice_starts_with(head, SLICE("\xfe\xff")))
        return no_report(CONTENT_BROKEN, "the file is in UTF-16; save it as UTF-8, or convert it "
                                         "with 'iconv -f UTF-16 -t UTF-8'");
    slice_take(&head, BYTE_ORDER_MARK);
    struct cut nul = slice_cut(head, '\0');
    struct detection detection = detect_text(nul.before);
    if (!nul.found)
        return detection;
    if (detection.content != CONTENT_REPORT)
        return no_report(CONTENT_OTHER, "this is a binary file, not a coverage report; unpack an "
                                        "archive, or capture raw counters with lcov first");
    return (struct detection){CONTENT_BROKEN, NULL, NUL_PROBLEM, scan_count(nul.before, '\n') + 1};
}
