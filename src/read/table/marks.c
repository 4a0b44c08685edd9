#include "read/table/marks.h"

#include "base/scan.h"
#include "read/syntax/typography.h"
#include "read/table/split.h"
#include "read/table/titles.h"

static enum mark mark_at(struct line line, unsigned wanted)
{
    struct slice text = line.text;
    struct heading heading;
    switch (text.bytes[0]) {
    case 'G':
        return take_two_words(&text, SLICE("Generated"), SLICE("by:")) ? MARK_FOOTER : MARK_NONE;
    case 'C':
        return take_two_words(&text, SLICE("Current"), SLICE("view:")) ? MARK_HEADER : MARK_NONE;
    case 'L':
        return slice_take(&text, SLICE("LCOV")) && take_gap(&text).length > 0 && take_dash(&text) &&
                       take_gap(&text).length > 0
                   ? MARK_HEADER
                   : MARK_NONE;
    case 'F':
        return (wanted & MARK_HEADING) && titles_start(&heading, &line) ? MARK_HEADING : MARK_NONE;
    default:
        return MARK_NONE;
    }
}

/* Bit N is set if byte N of sixteen starts the first two letters of a mark. */
static unsigned scan_marks(const char *at)
{
    return (scan_equal(at, 'G') & scan_equal(at + 1, 'e')) |
           (scan_equal(at, 'L') & scan_equal(at + 1, 'C')) |
           (scan_either(at, 'C', 'F') & scan_either(at + 1, 'u', 'U'));
}

enum mark take_up_to_mark(struct line *line, unsigned wanted, struct slice *before)
{
    struct slice whole = *before = line->text;
    for (size_t done = 0; done < whole.length; done += 16) {
        for (unsigned found = scan_marks(whole.bytes + done); found; found &= found - 1) {
            size_t place = done + word_lowest_bit(found);
            line->text = slice_skip(whole, place);
            enum mark mark = place < whole.length ? mark_at(*line, wanted) & wanted : MARK_NONE;
            if (mark != MARK_NONE) {
                before->length = place;
                return mark;
            }
        }
    }
    line->text = slice_skip(whole, whole.length);
    return MARK_NONE;
}

enum mark take_up_to_boundary(struct line *line, struct slice *before)
{
    struct heading heading;
    struct line copy = *line;
    *before = SLICE("");
    return heading_start(&heading, &copy) != HEADING_NONE ? MARK_HEADING
                                                          : take_up_to_mark(line, ANY_MARK, before);
}
