/* The bytes of one input, unpacked and with its format known. */
#ifndef COVTAB_LOAD_STREAM_H
#define COVTAB_LOAD_STREAM_H

#include "load/inputs.h"
#include "platform/child.h"
#include "read/formats.h"

enum { MOST_GZIP_LAYERS = 4 };

/* It must not move while it is open. Errors are told to the sink that is passed. */
struct stream {
    struct file file;
    struct filter layers[MOST_GZIP_LAYERS];
    size_t layer_count;
    covtab_reader bytes;
    uint64_t unread; /* of a file whose size is known, which saves a read to find its end */
    bool ended;
    bool lines_end_in_cr; /* as old Macs and their spreadsheets have it */
};

/* Puts the first bytes into `block`, and detects their format. Close it in either case. */
covtab_status stream_open(struct stream *stream, const struct input *input,
                          covtab_reader standard_input, struct sink *sink, struct buffer *block,
                          struct detection *detection);

/* Fills the block to `length`, unless the stream ends first, and pads it. */
covtab_status stream_fill(struct stream *stream, struct sink *sink, struct buffer *block,
                          size_t length);

void stream_close(struct stream *stream);

#endif
