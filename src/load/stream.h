/* The bytes of one input, unpacked and decoded. */
#ifndef COVTAB_LOAD_STREAM_H
#define COVTAB_LOAD_STREAM_H

#include "base/buffer.h"
#include "platform/child.h"
#include "platform/decoder.h"
#include "platform/files.h"
#include "read/sink.h"

enum { MOST_GZIP_LAYERS = 4 };

/* It must not move while it is open. Errors are told to the sink that is passed. */
struct stream {
    struct file file;
    struct filter layers[MOST_GZIP_LAYERS];
    size_t layer_count;
    struct decoder decoder;
    covtab_reader bytes;
    uint64_t unread; /* of a file whose size is known, which saves a read to find its end */
    uint64_t offset; /* of the next byte, if it can be skipped */
    bool can_skip;   /* a regular file whose bytes need no changing */
    bool ended;
    bool lines_end_in_cr; /* as old Macs and their spreadsheets have it */
};

/* What is known of a file before it is opened. */
struct locator {
    const char *path; /* NULL for standard input */
    enum file_kind kind;
    uint64_t size; /* UINT64_MAX if it is not known */
    int error;     /* an errno value, if it could not even be looked at */
    covtab_reader standard_input;
};

/* Puts up to `length` bytes from the start into `block`. Close it in either case. */
covtab_status stream_open(struct stream *stream, const struct locator *locator, struct sink *sink,
                          struct buffer *block, size_t length);

/* Fills the block to `length`, unless the stream ends first, and pads it. */
covtab_status stream_fill(struct stream *stream, struct sink *sink, struct buffer *block,
                          size_t length);

/* The same, to the end. */
covtab_status stream_fill_whole(struct stream *stream, struct sink *sink, struct buffer *block);

/* For a stream that can skip: adds `length` bytes from `offset` to the block, or fewer at the end,
 * and pads it. Threads may call it at once. */
covtab_status stream_fill_from(const struct stream *stream, uint64_t offset, struct sink *sink,
                               struct buffer *block, size_t length);

void stream_close(struct stream *stream);

#endif
