/* A reader is pushed the text of one input, a block at a time. It reads what is whole, and leaves
 * the rest to come again with more. So it does no I/O, and files and pipes are the same to it. */
#ifndef COVTAB_READ_READER_H
#define COVTAB_READ_READER_H

#include "base/buffer.h"
#include "base/scan.h"
#include "read/sink.h"
#include "read/syntax/number.h"

#define BYTE_ORDER_MARK SLICE("\xef\xbb\xbf")
#define CUT_SHORT "; the file is cut short, so fetch or write it again"

struct reader {
    const struct format *format;
    struct sink *sink; /* may change between blocks, unless its section is open */
    void *state;       /* the format's own; zeroed at first */
    uint64_t line;     /* the number of the line being read */
    /* A format that has no use for lines sets these, and leaves the counting to reader_line. */
    const char *uncounted, *position;
    bool last; /* no more text will come */
    struct buffer held;
    struct slice resumed;
};

struct format {
    size_t state_size;
    /* Takes what it has read from the padded text: all of it, if this is the last. */
    covtab_status (*read)(struct reader *reader, struct slice *text);
    /* Optional, as are the rest. */
    void (*start)(struct reader *reader);
    void (*release)(struct reader *reader);
    /* The length of the start of the text after which a new reader could take over, or 0. */
    size_t (*independent_length)(struct slice text);
};

/* Release it in either case. */
covtab_status reader_start(struct reader *reader, const struct format *format, struct sink *sink);
covtab_status reader_read(struct reader *reader, struct slice *text, bool last);
void reader_release(struct reader *reader);

/* ---- For the formats ---- */

uint64_t reader_line(struct reader *reader);

#define reader_error(reader, ...) \
    sink_find((reader)->sink, FOUND_ERROR, reader_line(reader), __VA_ARGS__)

/* Clamps and warns, or says why the text is no count. */
covtab_status reader_count(struct reader *reader, struct slice text, enum number_style style,
                           uint64_t *count);

/* Text that must outlive the block is held at its end, and resumed in the same order at the start
 * of the next. */
void reader_hold(struct reader *reader, struct slice text);
void reader_resume(struct reader *reader, struct slice *text);

/* Takes a line without its LF or CRLF. Returns false if no whole line is left. */
static inline bool reader_take_line(const struct reader *reader, struct slice *text,
                                    struct slice *line)
{
    const char *end = slice_end(*text), *stop = scan_find(text->bytes, end, '\n');
    if (stop == end && (!reader->last || text->length == 0))
        return false;
    *line = slice_between(text->bytes, stop);
    *text = slice_between(stop + (stop < end), end);
    line->length -= line->length > 0 && stop[-1] == '\r';
    return true;
}

#endif
