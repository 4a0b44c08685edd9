#include "read/genhtml/header.h"

#include "base/fraction.h"
#include "base/text.h"

enum { MOST_COLUMNS = 20, NO_COLUMN = MOST_COLUMNS };

static const struct notice wrong_header = {COVTAB_WARNING, 3,
                                           "had a header that disagrees with the rows"};

/* What is absent is empty. */
struct page_header {
    struct slice test, date;
    struct stated_total totals[COVTAB_METRIC_COUNT];
    bool has_row[COVTAB_METRIC_COUNT];
    bool percent_first; /* as genhtml 2 has it */
};

/* Among the columns of counts; Coverage is none of them. */
struct columns {
    size_t count, total, hit, missed;
};

void header_text_start(struct header_text *text, const covtab_allocator *allocator)
{
    text->words = text->path = text->run_name = (struct buffer){.allocator = allocator};
}

void header_text_clear(struct header_text *text)
{
    text->words.length = text->path.length = 0;
}

void header_text_release(struct header_text *text)
{
    buffer_release(&text->words);
    buffer_release(&text->path);
    buffer_release(&text->run_name);
}

void header_blank_out(struct buffer *words, size_t start, bool in_text)
{
    buffer_append_byte(words, ' ');
    if (words->failed)
        return;
    for (char *at = words->bytes + start, *end = words->bytes + words->length - 1; at < end; at++) {
        if ((signed char)*at > ' ' && !in_text)
            continue;
        if (at[0] == '\xc2' && at[1] == '\xa0')
            at[0] = at[1] = ' ';
        else if (is_space(*at) ||
                 (in_text && (*at == '|' || *at == ',' || *at == ';' || *at == '"')))
            *at = ' ';
    }
}

bool header_is_category(struct slice word)
{
    return word.length == 3 && slice_has(SLICE("CDEGLU"), word.bytes[0]) &&
           slice_has(SLICE("BCINU"), word.bytes[1]) && slice_has(SLICE("BC"), word.bytes[2]);
}

static struct columns parse_columns(struct slice words, struct page_header *header)
{
    struct columns columns = {0, NO_COLUMN, NO_COLUMN, NO_COLUMN};
    for (struct slice word; text_take_word(&words, &word) && columns.count < MOST_COLUMNS;) {
        if (slice_equal(word, SLICE("Coverage")))
            header->percent_first = columns.count == 0;
        else if (slice_equal(word, SLICE("Hit")))
            columns.hit = columns.count++;
        else if (slice_equal(word, SLICE("Total")) || slice_equal(word, SLICE("Found")))
            columns.total = columns.count++;
        else if (slice_equal(word, SLICE("Missed")))
            columns.missed = columns.count++;
        else if (header_is_category(word))
            columns.count++;
    }
    return columns;
}

/* genhtml rounds to the digits that it shows, but never to 0 or 100. */
static bool fits_percent(uint64_t hit, uint64_t total, struct slice percent)
{
    struct fraction shown;
    int decimals;
    if (total == 0 || hit > total)
        return hit == 0;
    return fraction_from_percent(percent, &shown, &decimals) &&
           fraction_rounded_percent((struct fraction){hit, total}, decimals) == shown.part;
}

struct row_numbers {
    uint64_t items[MOST_COLUMNS];
    size_t count;
    struct slice percent;
};

/* genhtml's --missed writes its counts with a minus. */
static struct row_numbers parse_numbers(struct slice words, size_t most)
{
    struct row_numbers numbers = {0};
    for (struct slice word; numbers.count < most && text_take_word(&words, &word);) {
        struct slice digits = word;
        slice_take(&digits, SLICE("-"));
        bool is_percent = slice_ends_with(word, SLICE("%")) || slice_has(word, '.') ||
                          slice_starts_with(words, SLICE(" %"));
        if (is_percent && is_digit(word.bytes[0]))
            numbers.percent = word;
        else if (count_parse(digits, UINT32_MAX, &numbers.items[numbers.count]))
            numbers.count++;
        else if (word.length > 1)
            break;
    }
    return numbers;
}

/* For a header that has Missed in place of Hit. Its cell may be empty if nothing was missed. */
static struct stated_total totals_by_missed(const struct row_numbers *numbers,
                                            struct columns columns)
{
    uint64_t total = numbers->items[columns.total], hit = total - numbers->items[columns.missed];
    if (!fits_percent(hit, total, numbers->percent))
        hit = total;
    return (struct stated_total){hit, total, fits_percent(hit, total, numbers->percent)};
}

/* Text loses empty cells, so in a short row only the percent can tell which number is Hit. */
static struct stated_total parse_totals(struct slice words, struct columns columns)
{
    struct row_numbers numbers = parse_numbers(words, columns.count);
    if (columns.total >= numbers.count || (columns.hit == NO_COLUMN && columns.missed == NO_COLUMN))
        return (struct stated_total){0};
    if (columns.hit == NO_COLUMN)
        return totals_by_missed(&numbers, columns);
    uint64_t total = numbers.items[columns.total], hit = numbers.items[columns.hit];
    if (numbers.count == columns.count || (columns.hit < numbers.count && columns.hit <= 1))
        return (struct stated_total){hit, total, hit <= total};
    for (size_t i = smaller(columns.hit + 1, numbers.count); i-- > 0;) {
        if (fits_percent(numbers.items[i], total, numbers.percent))
            return (struct stated_total){numbers.items[i], total, true};
    }
    return (struct stated_total){0, total, fits_percent(0, total, numbers.percent)};
}

/* `Branches: + taken` or `MC/DC: T 'true' sensitized`, given what follows the label. */
static bool is_legend(struct slice words)
{
    struct slice mark;
    return text_take_word(&words, &mark) && (slice_has(mark, '+') || slice_equal(mark, SLICE("T")));
}

/* genhtml's --legend repeats the labels, and may come before their rows. */
static void parse_row(struct page_header *header, covtab_metric metric, struct slice rows,
                      struct columns columns)
{
    static const char *const labels[COVTAB_METRIC_COUNT] = {
        "Functions:", "Lines:", "Branches:", "MC/DC:"};
    struct cut row = {.after = rows};
    while (!header->totals[metric].given &&
           (row = slice_cut_text(row.after, slice_from(labels[metric]))).found) {
        header->has_row[metric] |= !is_legend(row.after);
        header->totals[metric] = parse_totals(row.after, columns);
    }
}

static struct page_header parse_header(struct slice words)
{
    struct page_header header = {0};
    struct cut test = slice_cut_text(words, SLICE("Test:"));
    if (!test.found)
        test = slice_cut_text(words, SLICE("Current:"));
    struct slice rows = test.found ? test.after : words;
    struct cut view = slice_cut_text(test.before, SLICE("(source"));
    struct columns columns = parse_columns(view.after, &header);
    if (columns.total == NO_COLUMN) /* a breadcrumb that wraps may end below the headings */
        columns = parse_columns(test.before, &header);

    header.test = slice_trim(slice_cut_text(test.after, SLICE("Lines:")).before);
    struct slice date = slice_trim(slice_cut_text(rows, SLICE("Date:")).after), rest = date, word;
    for (int i = 0; i < 2 && text_take_word(&rest, &word) && is_digit(word.bytes[0]); i++)
        header.date = slice_between(date.bytes, slice_end(word));
    for (covtab_metric metric = COVTAB_FUNCTIONS; metric < COVTAB_METRIC_COUNT; metric++)
        parse_row(&header, metric, rows, columns);
    return header;
}

/* Old versions leave the first slash out of the breadcrumb, but not out of the title. */
static struct slice path_with_root(struct slice words, struct slice path)
{
    for (struct cut cut; path.length > 0 && (cut = slice_cut_text(words, SLICE(" - /"))).found;) {
        if (slice_starts_with(cut.after, path))
            return (struct slice){cut.after.bytes - 1, path.length + 1};
        words = cut.after;
    }
    return path;
}

/* genhtml leaves out the row of a metric that a source has none of, but never that of its lines.
 * Where wrapping has broken the path, it may have broken a row's label too. */
static struct claim claim_of(const struct page_header *header, covtab_metric metric, bool has_path)
{
    struct stated_total stated = header->totals[metric];
    if (stated.given)
        return (struct claim){CLAIM_STATED, stated.hit, stated.total};
    bool has_none = has_path && header->has_row[COVTAB_LINES] && !header->has_row[metric];
    return (struct claim){.kind = has_none ? CLAIM_LISTED : CLAIM_UNKNOWN};
}

/* Pages with the same test name and date are one run. The account lasts until the text changes. */
static covtab_status make_account(struct header_text *text, struct page_header *header,
                                  struct account *account)
{
    TRY(memory_status(!text->words.failed && !text->path.failed));
    struct slice words = buffer_slice(&text->words);
    *header = parse_header(words);
    text->run_name.length = 0;
    if (header->date.length > 0) {
        buffer_append(&text->run_name, header->test);
        buffer_append(&text->run_name, header->date);
    }
    *account =
        (struct account){.path = path_with_root(words, slice_trim(buffer_slice(&text->path))),
                         .run_name = buffer_slice(&text->run_name),
                         .traits = TRAIT_SHORT_PATHS};
    if (header->totals[COVTAB_FUNCTIONS].given)
        account->claims[COVTAB_FUNCTIONS] = claim_of(header, COVTAB_FUNCTIONS, true);
    for (covtab_metric metric = COVTAB_LINES; metric < COVTAB_METRIC_COUNT; metric++)
        account->claims[metric] = claim_of(header, metric, account->path.length > 0);
    header_text_clear(text);
    return buffer_status(&text->run_name);
}

covtab_status header_open_table(struct reader *reader, struct header_text *text, uint32_t *source,
                                struct table_totals *totals)
{
    struct page_header header;
    struct account account;
    TRY(make_account(text, &header, &account));
    *totals = (struct table_totals){.stated = header.totals[COVTAB_FUNCTIONS],
                                    .may_have_aliases = header.percent_first};
    return sink_table(reader->sink, &account, source);
}

covtab_status header_open_listing(struct reader *reader, struct header_text *text)
{
    struct sink *sink = reader->sink;
    struct page_header header;
    struct account account;
    TRY(make_account(text, &header, &account));
    TRY(sink_source(sink, account.path));
    account.path = sink->section.account.path;
    account.claims[COVTAB_LINES] = (struct claim){.kind = CLAIM_LISTED};
    sink->section.account = account;
    return sink_keep(sink, &sink->section.account.run_name);
}

covtab_status header_compare(struct reader *reader, const struct table_totals *totals)
{
    if (!totals->stated.given ||
        (totals->stated.total == totals->rows && totals->stated.hit == totals->hit_rows))
        return COVTAB_OK;
    return sink_warn(
        reader->sink, &wrong_header, reader_line(reader),
        "the header states %llu of %llu functions, but the rows have %llu of %llu; the "
        "rows are used, and the tracefile may have more",
        (unsigned long long)totals->stated.hit, (unsigned long long)totals->stated.total,
        (unsigned long long)totals->hit_rows, (unsigned long long)totals->rows);
}
