#include "load/stream.h"

#include "base/scan.h"
#include "base/text.h"
#include "platform/process.h"

static void translate_line_ends(struct buffer *block, size_t start)
{
    for (size_t i = start; i < block->length; i++)
        block->bytes[i] = (char)(block->bytes[i] == '\r' ? '\n' : block->bytes[i]);
}

static covtab_status fail_to_read(struct sink *sink, int error)
{
    return sink_fail(sink, 0, "cannot read it: %s", error_text(error).text);
}

covtab_status stream_fill(struct stream *stream, struct sink *sink, struct buffer *block,
                          size_t length)
{
    size_t start = block->length;
    size_t room = stream->ended ? 0 : larger(length, start) - start;
    TRY(memory_status(buffer_reserve(block, room + SCAN_PADDING) && !block->failed));
    while (!stream->ended && block->length < length) {
        size_t got = 0;
        int error = stream->bytes.read(stream->bytes.context, block->bytes + block->length,
                                       length - block->length, &got);
        if (error == CHILD_FAILED && stream->layer_count > 0)
            return sink_fail(
                sink, 0, "the gzip data is corrupt or cut short; fetch or write the file again");
        if (error == NOT_UTF16 && stream->decoder.converter && start == 0 && block->length > 0)
            break; /* the start shows whether it is a report, and the next call meets this again */
        if (error == NOT_UTF16 && stream->decoder.converter)
            return sink_fail(sink, 0,
                             "the UTF-16 text has a broken character, or is cut short; save the "
                             "file again, as UTF-8");
        if (error)
            return fail_to_read(sink, error);
        block->length += got;
        stream->offset += got;
        stream->unread -= got;
        stream->ended = got == 0 || (stream->unread == 0 && block->length < length);
    }
    if (stream->lines_end_in_cr)
        translate_line_ends(block, start);
    memset(block->bytes + block->length, 0, SCAN_PADDING);
    return COVTAB_OK;
}

covtab_status stream_fill_from(const struct stream *stream, uint64_t offset, struct sink *sink,
                               struct buffer *block, size_t length)
{
    TRY(memory_status(buffer_reserve(block, length + SCAN_PADDING)));
    size_t got = 0;
    int error = file_read_at(&stream->file, offset, block->bytes + block->length, length, &got);
    block->length += got;
    memset(block->bytes + block->length, 0, SCAN_PADDING);
    return error ? fail_to_read(sink, error) : COVTAB_OK;
}

covtab_status stream_fill_whole(struct stream *stream, struct sink *sink, struct buffer *block)
{
    enum { LARGEST_WHOLE_FILE = 1 << 30, SMALLEST_STEP = 256 * 1024 };
    while (!stream->ended) {
        if (block->length >= LARGEST_WHOLE_FILE)
            return sink_fail(sink, 0,
                             "a binary file of over 1 GB is not read; check that it is sound");
        TRY(stream_fill(stream, sink, block, larger(2 * block->length, SMALLEST_STEP)));
    }
    return COVTAB_OK;
}

static covtab_status fill_again(struct stream *stream, covtab_reader bytes, struct sink *sink,
                                struct buffer *block, size_t length)
{
    stream->bytes = bytes;
    stream->unread = UINT64_MAX;
    stream->ended = false;
    return stream_fill(stream, sink, block, length);
}

static covtab_status decode(struct stream *stream, struct sink *sink, struct buffer *block,
                            size_t length)
{
    int error = decoder_start(&stream->decoder, stream->bytes, block);
    if (error)
        return sink_fail(sink, 0, "cannot decode UTF-16 here: %s; save the file as UTF-8",
                         error_text(error).text);
    return fill_again(stream, decoder_reader(&stream->decoder), sink, block, length);
}

static covtab_status unpack(struct stream *stream, struct sink *sink, struct buffer *block,
                            size_t length)
{
    if (stream->layer_count == MOST_GZIP_LAYERS)
        return sink_fail(sink, 0, "the data is packed more than %d times over; unpack it first",
                         MOST_GZIP_LAYERS);
    struct filter *layer = &stream->layers[stream->layer_count++];
    int error =
        filter_start(layer, (const char *const[]){"gzip", "-dc", NULL}, stream->bytes, block);
    if (error)
        return sink_fail(sink, 0,
                         "cannot run gzip to unpack it: %s; install gzip, or unpack the file first",
                         error_text(error).text);
    return fill_again(stream, filter_reader(layer), sink, block, length);
}

covtab_status stream_open(struct stream *stream, const struct locator *locator, struct sink *sink,
                          struct buffer *block, size_t length)
{
    stream->file = (struct file){0};
    stream->decoder = (struct decoder){0};
    stream->layer_count = 0;
    stream->ended = stream->lines_end_in_cr = false;
    stream->unread = locator->size;
    stream->offset = 0;
    stream->bytes = locator->standard_input;
    if (locator->path || !locator->standard_input.read) {
        int error = locator->error ? locator->error
                                   : file_open(&stream->file, locator->path, locator->kind);
        if (error)
            return sink_fail(sink, 0, "cannot open it: %s; check the path and its permissions",
                             error_text(error).text);
        stream->bytes = file_reader(&stream->file);
    }
    block->length = 0;
    TRY(stream_fill(stream, sink, block, length));
    while (slice_starts_with(buffer_slice(block), SLICE("\x1f\x8b")))
        TRY(unpack(stream, sink, block, length));
    if (text_is_utf16(buffer_slice(block)))
        TRY(decode(stream, sink, block, length));

    struct cut cr = slice_cut(slice_cut(buffer_slice(block), '\n').before, '\r');
    stream->lines_end_in_cr = cr.after.length > 0 && !slice_has(buffer_slice(block), '\n') &&
                              !slice_has(buffer_slice(block), '\0');
    if (stream->lines_end_in_cr)
        translate_line_ends(block, 0);
    stream->can_skip = locator->path && locator->kind == FILE_REGULAR && stream->layer_count == 0 &&
                       !stream->decoder.converter && !stream->lines_end_in_cr;
    return COVTAB_OK;
}

void stream_close(struct stream *stream)
{
    decoder_stop(&stream->decoder);
    while (stream->layer_count > 0)
        filter_stop(&stream->layers[--stream->layer_count]);
    file_close(&stream->file);
}
