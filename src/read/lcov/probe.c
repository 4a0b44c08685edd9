#include "read/lcov/probe.h"

#include "read/formats.h"

enum { ENOUGH_RECORDS = 8, MOST_LINES = 400 };

static bool is_record(struct slice line)
{
    static const char types[] =
        " TN SF KF VER FN FNDA FNL FNA FNF FNH DA LF LH BRDA BRF BRH MCDC MCF MCH ";
    size_t length = record_type_length(line);
    for (struct cut type = {.after = slice_from(types)}; length > 0 && type.after.length > 0;) {
        type = slice_cut(type.after, ' ');
        if (slice_equal(type.before, slice_head(line, length)))
            return true;
    }
    return slice_starts_with(line, END_OF_RECORD);
}

/* Of the first lines that are neither empty nor comments. */
struct census {
    size_t lines, records, sources;
    size_t labels; /* records that go on after a blank, as no tool writes them */
    bool starts_with_record;
};

static struct census take_census(struct slice text)
{
    struct census census = {0};
    for (struct cut cut = {.after = text}; cut.after.length > 0 && census.lines < MOST_LINES;) {
        cut = slice_cut(cut.after, '\n');
        struct slice line = slice_trim(cut.before);
        if (line.length == 0 || line.bytes[0] == '#')
            continue;
        if (is_record(line)) {
            census.records++;
            census.labels += slice_starts_with(slice_cut(line, ':').after, SLICE(" "));
        }
        census.sources +=
            slice_starts_with(line, SLICE("SF:")) || slice_starts_with(line, SLICE("KF:"));
        census.starts_with_record |= ++census.lines == 1 && census.records == 1;
        if (census.lines == ENOUGH_RECORDS && census.records == census.lines && census.labels == 0)
            break;
    }
    return census;
}

static bool has_extension(struct slice name, const char *const *extensions)
{
    slice_take_last(&name, SLICE(".gz"));
    while (*extensions &&
           !slice_equal_caseless(slice_cut_last(name, '.').after, slice_from(*extensions)))
        extensions++;
    return *extensions;
}

/* Text that is nothing but records is a tracefile. Other text that has records is a damaged one
 * or a note, and the share of records, with the file's name, says which. A damaged one is read,
 * so that the error has its line. */
struct probe probe_tracefile(const struct head *head)
{
    bool is_named_so = has_extension(head->name, (const char *const[]){"info", "lcov", NULL});
    if (is_named_so && head->text.length == 0 && head->bytes.length > 0 &&
        head->bytes.bytes[0] == '\0')
        return (struct probe){MATCH_BROKEN, NUL_PROBLEM, 1};
    struct slice start = slice_trim(head->text);
    if (!is_record(start) && (slice_starts_with(start, SLICE("<")) || !slice_has(head->text, ':') ||
                              !slice_contains(head->text, SLICE("F:"))))
        return (struct probe){0};
    struct census census = take_census(head->text);
    if (!is_named_so && census.labels == census.records)
        return (struct probe){0};
    bool is_note =
        has_extension(head->name, (const char *const[]){"md", "rst", "log", "html", NULL});
    if (census.records == census.lines && census.lines > (size_t)is_note * 2)
        return (struct probe){.match = MATCH_SURE};
    bool is_damaged =
        is_named_so ? census.starts_with_record || census.sources > 0
        : is_note   ? census.records * 10 >= census.lines * 9 && census.records > ENOUGH_RECORDS
        : census.starts_with_record ? census.records * 2 >= census.lines
                                    : census.sources > 0 && census.records * 4 >= census.lines * 3;
    return (struct probe){.match = is_damaged ? MATCH_LIKELY : MATCH_NONE};
}
