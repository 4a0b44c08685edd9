/* A reader turns the text of one input into calls of a sink. It does no I/O, so files, pipes and
 * gzip are the same to it. */
#ifndef COVTAB_READ_READER_H
#define COVTAB_READ_READER_H

#include "base/buffer.h"
#include "base/scan.h"
#include "read/format.h"
#include "read/syntax/number.h"

#define BYTE_ORDER_MARK SLICE("\xef\xbb\xbf")
#define CUT_SHORT "; the file is cut short, so fetch or write it again"

#define OTHER_FORMAT_PROBLEM "a report of another format starts here; pass it as a file of its own"

/* A file that the plan has attached to the one being read. */
struct part {
    const char *path; /* NULL if there are no more */
    struct slice bytes;
};

/* Where a reader that asks for its own bytes gets them. Both tell the sink what goes wrong. */
struct supply {
    covtab_status (*refill)(struct reader *reader, struct slice *text);
    covtab_status (*part)(struct reader *reader, size_t index, struct part *part);
    void *context;
};

struct reader {
    const struct format *format;
    struct sink *sink; /* may change between blocks, unless its section is open */
    struct supply supply;
    const char *path; /* of the input; NULL for standard input */
    void *state;      /* the format's own; zeroed at first */
    uint64_t line;    /* the number of the line being read; 0 in a binary file */
    /* A format that has no use for lines sets `position`, and leaves the counting to reader_line.
     */
    const char *uncounted, *position;
    const char *block; /* where the text starts, which is `offset` bytes into the input */
    uint64_t offset;
    bool last; /* no more text will come */
    struct skim skim;
    struct buffer held;
    struct slice resumed;
};

/* Release it in either case. */
covtab_status reader_start(struct reader *reader, const struct format *format, struct sink *sink);
covtab_status reader_read(struct reader *reader, struct slice *text, bool last);
void reader_release(struct reader *reader);

/* ---- For the formats ---- */

uint64_t reader_line(struct reader *reader);

#define reader_error(reader, ...) sink_fail((reader)->sink, reader_line(reader), __VA_ARGS__)

/* Clamps and warns, or says why the text is no count. */
covtab_status reader_count(struct reader *reader, struct slice text, enum number_style style,
                           uint64_t *count);

/* The same for a count that came as a number. */
covtab_status reader_clamped(struct reader *reader, int64_t count, uint64_t *clamped);

/* FRAMING_STREAM: keeps `*text`, which is the end of the block that the reader has yet to use, and
 * adds the next bytes to it, or sets `last`. The text moves, so all slices of the old block are
 * void. Keeping more than 16 MB is an error. */
covtab_status reader_refill(struct reader *reader, struct slice *text);

/* How many bytes of the input precede `position`. */
static inline uint64_t reader_offset(const struct reader *reader)
{
    return reader->offset + (uint64_t)(reader->position - reader->block);
}

/* FRAMING_BINARY: the whole of the nth attached file, padded. It lasts until the next call. */
static inline covtab_status reader_part(struct reader *reader, size_t index, struct part *part)
{
    return reader->supply.part(reader, index, part);
}

/* FRAMING_BLOCKS: text that must outlive the block is held at its end, and resumed in the same
 * order at the start of the next. */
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
