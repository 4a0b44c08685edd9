#include "read/genhtml/listing.h"

#include "base/count.h"

/* [label] COUNT : code    Gives an empty count for other text, such as the mark of a branch. */
static struct slice count_before_colon(struct slice text)
{
    const char *end = slice_end(text), *colon = scan_find(text.bytes, end, ':'), *stop = colon;
    while (stop > text.bytes && stop[-1] == ' ')
        stop--;
    const char *start = stop;
    while (start > text.bytes && start[-1] != ' ')
        start--;
    return slice_between(colon < end ? start : stop, stop);
}

/* >3689*10^16    What was too wide for its column. */
static bool parse_shortened(struct slice text, uint64_t *count)
{
    if (!slice_take(&text, SLICE(">")) && !slice_take(&text, SLICE("&gt;")))
        return false;
    struct cut power = slice_cut_text(text, SLICE("*10^"));
    uint64_t exponent;
    if (!count_parse(power.before, UINT64_MAX, count) || !count_parse(power.after, 400, &exponent))
        return false;
    while (exponent-- > 0)
        *count = count_multiply(*count, 10);
    return true;
}

static struct slice without_leading_blanks(struct slice text)
{
    return slice_skip(text, word_lowest_bit(~scan_equal(text.bytes, ' ')));
}

covtab_status source_listing_read_span(struct reader *reader, const struct tag *tag,
                                       struct slice text, struct listing *listing)
{
    uint64_t *line = &listing->line;
    struct slice class = html_class(tag);
    if (slice_starts_with(class, SLICE("lineNum"))) {
        listing->has_lines = true;
        if (!count_parse(slice_trim(without_leading_blanks(text)), LARGEST_LINE, line))
            *line = 0; /* the branch column goes on */
        return COVTAB_OK;
    }
    bool old = slice_starts_with(class, SLICE("line"));
    if (*line == 0 || (!old && !slice_starts_with(class, SLICE("tla"))))
        return COVTAB_OK;
    struct slice written = count_before_colon(text);
    bool excluded =
        slice_starts_with(class, SLICE("tlaECB")) || slice_starts_with(class, SLICE("tlaEUB"));
    if (!old && (excluded || written.length == 0 || is_letter(written.bytes[0])))
        return COVTAB_OK;

    uint32_t number = (uint32_t)*line;
    uint64_t count = 0;
    bool only_in_baseline = slice_starts_with(written, SLICE("("));
    if (!count_parse(written, UINT64_MAX - 1, &count) && !only_in_baseline &&
        !parse_shortened(written, &count))
        TRY(reader_count(reader, written, NUMBER_PLAIN, &count));
    *line = 0;
    return sink_line(reader->sink, number, count);
}

covtab_status source_listing_end(struct reader *reader, struct listing *listing)
{
    if (!listing->has_lines)
        return reader_error(reader, "the source listing has lost the markup of its lines; pass the "
                                    "page as genhtml wrote it");
    *listing = (struct listing){0};
    return sink_end_source(reader->sink);
}
