/* A report in JSON, XML or Go's format that was saved along with the tool's other output. No reader
 * takes it, and to pass over it would let a gate pass on a part of a project. */
#include "read/formats.h"

static bool starts_report(struct slice text)
{
    struct head head = {text, text, SLICE("-")};
    if (!slice_has(SLICE("{<m"), text.bytes[0]))
        return false;
    for (const struct format *const *format = input_formats; *format; format++) {
        if ((*format)->framing == FRAMING_STREAM && (*format)->probe(&head).match == MATCH_SURE)
            return true;
    }
    return false;
}

/* Notes, logs and programs may quote a report. */
static bool is_meant_as_report(const struct head *head)
{
    return slice_ends_with(head->name, SLICE(".json")) ||
           slice_ends_with(head->name, SLICE(".xml")) ||
           (slice_ends_with(head->name, SLICE(".out")) && suggests_coverage(head->name));
}

static struct probe probe_prefaced(const struct head *head)
{
    enum { MOST_LINES = 20 };
    struct slice rest = slice_trim(head->text);
    if (slice_starts_with(rest, SLICE("<")) || slice_starts_with(rest, SLICE("{")))
        return (struct probe){0};
    rest = head->text;
    for (int lines = 0; lines < MOST_LINES; lines++) {
        rest = slice_cut(rest, '\n').after;
        if (rest.length > 0 && starts_report(rest))
            return (struct probe){is_meant_as_report(head) ? MATCH_BROKEN : MATCH_NO_DATA,
                                  "other text precedes the report; remove it, or write the report "
                                  "again and keep standard error and other messages apart",
                                  1};
    }
    return (struct probe){0};
}

const struct format prefaced_format = {.probe = probe_prefaced};
