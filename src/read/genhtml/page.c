/* genhtml's function pages and source pages: a header, then a table of functions or a listing. */
#include "base/text.h"
#include "read/genhtml/genhtml.h"
#include "read/genhtml/header.h"
#include "read/genhtml/listing.h"
#include "read/genhtml/usual_row.h"
#include "read/syntax/typography.h"
#include "read/table/heading.h"

struct page {
    enum place { OUTSIDE, IN_TABLE, IN_LISTING } place;
    struct header_text header;
    bool breadcrumb_is_next;
    bool awaits_body; /* the breadcrumb has promised a table or a listing */
    struct table_totals totals;
    uint32_t source;

    struct row row; /* has a name until its count comes */
    bool row_is_alias, row_has_name;
    struct row leader; /* the last row, which is only a sum if aliases follow it */
    struct listing listing;
};

/* One block of a page. A step that lacks some of its text sets `starved`, and is done again. */
struct pass {
    struct reader *reader;
    struct page *page;
    struct html html;
    bool starved;
};

/* Takes the markup of a cell, whose end tag may be left out. */
static bool take_cell(struct pass *pass, struct slice *markup)
{
    const char *start = pass->html.at;
    if (html_take_plain_cell(&pass->html, markup))
        return true;
    for (struct tag tag; html_next_tag(&pass->html, &tag);) {
        if (tag.element == ELEMENT_CELL || tag.element == ELEMENT_ROW ||
            tag.element == ELEMENT_TABLE) {
            *markup = slice_between(start, tag.start);
            if (tag.element != ELEMENT_CELL || !tag.closing)
                html_move(&pass->html, tag.start);
            return true;
        }
    }
    pass->starved = true;
    return false;
}

static bool peek_text(struct pass *pass, struct slice *text)
{
    pass->starved = !html_peek_text(&pass->html, text);
    return !pass->starved;
}

static void append_trimmed_text(struct buffer *out, struct slice markup)
{
    size_t start = out->length;
    html_append_text(out, markup);
    struct slice text = slice_trim(slice_skip(buffer_slice(out), start));
    if (text.length > 0)
        memmove(out->bytes + start, text.bytes, text.length);
    out->length = start + text.length;
}

/* <a>top level</a> - <a>src/util</a> - sum.c<span> (<a>source</a> / functions)</span>
 * A formatter may have put a line end wherever there is a blank or a tag. */
static void read_breadcrumb(struct page *page, struct slice markup)
{
    struct html html = html_start(markup);
    struct tag link;
    if (!html_next_tag(&html, &link) || link.element != ELEMENT_LINK)
        return;

    struct buffer *path = &page->header.path;
    struct cut part = slice_cut_text(markup, SLICE("</a>"));
    for (size_t parts = 0; part.found; parts++) {
        part = slice_cut_text(part.after, SLICE("</a>"));
        struct slice text = slice_trim(part.before);
        if (take_dash(&text) && parts > 0)
            buffer_append_byte(path, '/');
        append_trimmed_text(path, text);
    }
    struct cut bracket = slice_cut_last(buffer_slice(path), '(');
    page->awaits_body = text_starts_with_words(bracket.after, SLICE("source /"));
    if (page->awaits_body)
        path->length = bracket.before.length;
}

static covtab_status cut_short(struct reader *reader)
{
    const struct page *page = reader->state;
    return reader_error(reader, "the page ends %s" CUT_SHORT,
                        page->place == IN_TABLE     ? "inside its function table"
                        : page->place == IN_LISTING ? "inside its source listing"
                                                    : "before its table");
}

static covtab_status read_header_cell(struct pass *pass)
{
    struct page *page = pass->page;
    struct buffer *words = &page->header.words;
    struct slice markup;
    if (!take_cell(pass, &markup))
        return COVTAB_OK;
    if (page->breadcrumb_is_next)
        read_breadcrumb(page, markup);
    page->breadcrumb_is_next = slice_starts_with(slice_trim(markup), SLICE("C")) &&
                               text_starts_with_words(markup, SLICE("Current view:"));
    if (page->breadcrumb_is_next) {
        if (page->place != OUTSIDE || page->awaits_body)
            return cut_short(pass->reader);
        page->header.path.length = 0;
    }
    if (words->length < LONGEST_HEADER) {
        size_t start = words->length;
        html_append_text(words, markup);
        header_blank_out(words, start, false);
    }
    return COVTAB_OK;
}

static covtab_status read_title(struct pass *pass)
{
    struct slice title;
    if (!peek_text(pass, &title))
        return COVTAB_OK;
    if (pass->page->place != OUTSIDE)
        return cut_short(pass->reader);
    header_text_clear(&pass->page->header);
    html_append_text(&pass->page->header.words, title);
    buffer_append_byte(&pass->page->header.words, ' ');
    return COVTAB_OK;
}

static covtab_status add_row(struct pass *pass, struct row *row)
{
    if (row->name.length == 0)
        return COVTAB_OK;
    pass->page->totals.rows++;
    pass->page->totals.hit_rows += row->hits > 0;
    TRY(sink_row(pass->reader->sink, *row));
    row->name.length = 0;
    return COVTAB_OK;
}

/* x.c.gcov.html#12 or #L12: two lines above the function, or the first. */
static uint32_t line_of_link(struct slice link)
{
    struct slice anchor = slice_cut_last(link, '#').after;
    slice_take(&anchor, SLICE("L"));
    uint64_t line;
    if (!count_parse(anchor, LARGEST_LINE - 2, &line))
        return 0;
    return line > 1 ? (uint32_t)line + 2 : LINE_UP_TO_THREE;
}

static covtab_status lacks_count(struct pass *pass)
{
    return reader_error(pass->reader,
                        "the function '%.*s' has no count; save the page again, as HTML",
                        EXCERPT_ARGS(pass->page->row.name));
}

static inline covtab_status decode_name(struct reader *reader, struct slice *name)
{
    if (scan_find(name->bytes, slice_end(*name), '&') < slice_end(*name)) {
        char *decoded = arena_allocate(&reader->sink->scratch, name->length);
        if (!decoded)
            return COVTAB_ERROR_MEMORY;
        *name = (struct slice){decoded, html_decode(*name, decoded)};
    }
    *name = slice_trim(*name);
    return COVTAB_OK;
}

/* <td class="coverFn"><a href="...">NAME</a></td>    genhtml 2.0 leaves the `<` of aliases
 * unescaped, so only an end tag ends the name. */
static covtab_status read_name(struct pass *pass, bool alias)
{
    struct page *page = pass->page;
    struct row row = {.source = page->source};
    const char *start = pass->html.at;
    struct tag link;
    pass->starved = !html_next_tag(&pass->html, &link);
    if (pass->starved)
        return COVTAB_OK;
    if (link.element == ELEMENT_LINK && !link.closing) {
        row.line = line_of_link(html_attribute(&link, SLICE("href")));
        start = pass->html.at;
    }
    const char *end = pass->html.scanner.end, *stop = scan_find(start, end, '<');
    while (stop < end && stop[1] != '/')
        stop = scan_find(stop + 1, end, '<');
    pass->starved = end - stop < 2;
    if (pass->starved)
        return COVTAB_OK;
    if (stop < pass->html.at) /* the cell had no link, and its end tag has been taken */
        html_move(&pass->html, stop);
    pass->html.at = stop;

    row.name = slice_between(start, stop);
    TRY(decode_name(pass->reader, &row.name));
    if (row.name.length > 0 && page->row.name.length > 0)
        return lacks_count(pass);
    if (row.name.length > 0) {
        page->row = row;
        page->row_is_alias = alias;
        page->row_has_name = true;
    }
    return COVTAB_OK;
}

static covtab_status read_hits(struct pass *pass)
{
    struct page *page = pass->page;
    struct slice text;
    if (!peek_text(pass, &text))
        return COVTAB_OK;
    if (page->row.name.length == 0)
        return reader_error(pass->reader,
                            "a count belongs to no function; save the page again, as HTML");
    TRY(reader_count(pass->reader, text, NUMBER_GROUPED, &page->row.hits));
    if (page->row_is_alias) {
        page->leader.name.length = 0;
        return add_row(pass, &page->row);
    }
    TRY(add_row(pass, &page->leader));
    page->leader = page->row;
    page->row.name.length = 0;
    return COVTAB_OK;
}

/* Takes the rows that stand just as genhtml writes them, which is only quicker. */
static covtab_status read_usual_rows(struct pass *pass)
{
    struct page *page = pass->page;
    struct slice text = html_rest(&pass->html), rest = text;
    for (struct usual_row usual; take_usual_row(&rest, &usual); text = rest) {
        TRY(decode_name(pass->reader, &usual.name));
        if (usual.name.length == 0)
            break;
        TRY(add_row(pass, &page->leader));
        page->leader =
            (struct row){usual.name, usual.hits, page->source, line_of_link(usual.link), 0};
    }
    if (text.bytes != pass->html.at)
        html_move(&pass->html, text.bytes);
    return COVTAB_OK;
}

static covtab_status start_body(struct pass *pass, enum place place)
{
    struct page *page = pass->page;
    if (page->place != OUTSIDE)
        return cut_short(pass->reader);
    page->place = place;
    page->awaits_body = false;
    return place == IN_LISTING
               ? header_open_listing(pass->reader, &page->header)
               : header_open_table(pass->reader, &page->header, &page->source, &page->totals);
}

static covtab_status end_table(struct pass *pass)
{
    if (pass->page->row.name.length > 0)
        return lacks_count(pass);
    pass->page->place = OUTSIDE;
    TRY(add_row(pass, &pass->page->leader));
    return header_compare(pass->reader, &pass->page->totals);
}

static covtab_status read_cell(struct pass *pass, const struct tag *tag)
{
    struct slice class = html_class(tag), text;
    if (pass->page->place == IN_TABLE && slice_take(&class, SLICE("coverFn"))) {
        bool alias = slice_take(&class, SLICE("Alias"));
        if (slice_equal(class, SLICE("Hi")) || slice_equal(class, SLICE("Lo")))
            return read_hits(pass);
        return class.length > 0 || pass->page->row_has_name ? COVTAB_OK : read_name(pass, alias);
    }
    if (slice_starts_with(class, SLICE("header")))
        return read_header_cell(pass);
    if (slice_starts_with(class, SLICE("tableHead")) && peek_text(pass, &text) &&
        text_starts_with_words(text, SLICE("Function Name")))
        return start_body(pass, IN_TABLE);
    return COVTAB_OK;
}

static covtab_status read_tag(struct pass *pass, const struct tag *tag)
{
    struct page *page = pass->page;
    struct slice text;
    if (tag->closing) {
        if (tag->element == ELEMENT_TABLE && page->place == IN_TABLE)
            return end_table(pass);
        if (tag->element != ELEMENT_PRE || page->place != IN_LISTING)
            return COVTAB_OK;
        page->place = OUTSIDE;
        return source_listing_end(pass->reader, &page->listing);
    }
    switch (tag->element) {
    case ELEMENT_SPAN:
        if (page->place != IN_LISTING || !peek_text(pass, &text))
            return COVTAB_OK;
        return source_listing_read_span(pass->reader, tag, text, &page->listing);
    case ELEMENT_CELL:
        return read_cell(pass, tag);
    case ELEMENT_ROW:
        page->row_has_name = false;
        return page->place == IN_TABLE && page->row.name.length == 0 ? read_usual_rows(pass)
                                                                     : COVTAB_OK;
    case ELEMENT_TITLE:
        return read_title(pass);
    case ELEMENT_PRE:
        if (!slice_equal(html_class(tag), SLICE("source")))
            return COVTAB_OK;
        return start_body(pass, IN_LISTING);
    default:
        return COVTAB_OK;
    }
}

/* What lies between most tags. The text is padded. */
static inline bool is_indent(struct slice text)
{
    return word_lowest_bit(~scan_either(text.bytes, ' ', '\n')) >= text.length;
}

/* Text around a page is passed over, unless `cat` has put another report there. */
static covtab_status read_stray_text(struct reader *reader, struct slice text)
{
    if (is_indent(text))
        return COVTAB_OK;
    for (text = slice_trim(text); text.length > 0;) {
        struct cut line = slice_cut(text, '\n');
        struct heading heading;
        if (slice_starts_with(slice_trim(line.before), SLICE("SF:")) ||
            heading_start(&heading, &(struct line){.text = line.before}) == HEADING_FOUND) {
            reader->position = line.before.bytes;
            return reader_error(reader, OTHER_FORMAT_PROBLEM);
        }
        text = line.after;
    }
    return COVTAB_OK;
}

/* Takes from the text the tags that are whole, and stray text as far as its lines are. */
static covtab_status read_tags(struct pass *pass, struct slice *text)
{
    struct reader *reader = pass->reader;
    for (struct tag tag; !pass->starved;) {
        const char *start = pass->html.at;
        bool may_stray = pass->page->place == OUTSIDE && !pass->page->awaits_body;
        bool found =
            may_stray ? html_next_tag(&pass->html, &tag) : html_next_tag_in_body(&pass->html, &tag);
        struct slice stray = slice_between(start, found ? tag.start : pass->html.at);
        if (may_stray && !found && !reader->last) {
            struct cut lines = slice_cut_last(stray, '\n');
            stray.length = lines.found ? lines.before.length : 0;
            pass->html.at = slice_end(stray);
        }
        if (may_stray)
            TRY(read_stray_text(reader, stray));
        if (!found)
            break;
        reader->position = tag.start;
        TRY(read_tag(pass, &tag));
        if (pass->starved)
            pass->html.at = tag.start;
    }
    *text = html_rest(&pass->html);
    reader->position = text->bytes;
    return COVTAB_OK;
}

static covtab_status read_page(struct reader *reader, struct slice *text)
{
    struct page *page = reader->state;
    reader_resume(reader, &page->leader.name);
    reader_resume(reader, &page->row.name);
    TRY(read_tags(&(struct pass){reader, page, html_start(*text), false}, text));
    if (reader->last)
        return page->place != OUTSIDE || page->awaits_body ? cut_short(reader) : COVTAB_OK;
    reader_line(reader);
    reader_hold(reader, page->leader.name);
    reader_hold(reader, page->row.name);
    return COVTAB_OK;
}

static void start_page(struct reader *reader)
{
    header_text_start(&((struct page *)reader->state)->header, reader->sink->runtime->allocator);
}

static void release_page(struct reader *reader)
{
    header_text_release(&((struct page *)reader->state)->header);
}

static covtab_status plan_pages(struct plan *plan)
{
    TRY(plan_indexes(plan));
    TRY(plan_twins(plan));
    return plan_sites(plan);
}

const struct format page_format = {
    .name = "genhtml pages and sites",
    .traits = TRAIT_SHORT_PATHS,
    .probe = probe_page,
    .plan = plan_pages,
    .state_size = sizeof(struct page),
    .read = read_page,
    .start = start_page,
    .release = release_page,
};
