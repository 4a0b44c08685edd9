#include "read/reader.h"

#define NEGATIVE_PROBLEM \
    " is read as 0; if threads raced on it, compile with -fprofile-update=atomic"

static const struct notice negative_count = {COVTAB_WARNING, 3, "had negative counts"},
                           huge_count = {COVTAB_WARNING, 3, "had counts beyond 64 bits"};

covtab_status reader_start(struct reader *reader, const struct format *format, struct sink *sink)
{
    const covtab_allocator *allocator = sink->runtime->allocator;
    *reader = (struct reader){.format = format,
                              .sink = sink,
                              .state = memory_allocate_zeroed(allocator, format->state_size, 1),
                              .line = format->framing != FRAMING_BINARY,
                              .held.allocator = allocator};
    if (reader->state && format->start)
        format->start(reader);
    return memory_status(reader->state != NULL);
}

covtab_status reader_read(struct reader *reader, struct slice *text, bool last)
{
    /* Rows may point at what was held, so it moves to where rows are kept. */
    reader->resumed = buffer_slice(&reader->held);
    if (reader->held.length > 0 && !arena_keep(&reader->sink->scratch, &reader->resumed))
        return COVTAB_ERROR_MEMORY;
    reader->held.length = 0;
    reader->last = last;
    reader->block = reader->uncounted = reader->position = text->bytes;
    TRY(reader->format->read(reader, text));
    return buffer_status(&reader->held);
}

void reader_release(struct reader *reader)
{
    if (reader->state && reader->format->release)
        reader->format->release(reader);
    memory_release(reader->held.allocator, reader->state);
    reader->state = NULL;
    buffer_release(&reader->held);
}

uint64_t reader_line(struct reader *reader)
{
    if (reader->uncounted < reader->position)
        reader->line += scan_count(slice_between(reader->uncounted, reader->position), '\n');
    else
        reader->line -= scan_count(slice_between(reader->position, reader->uncounted), '\n');
    reader->uncounted = reader->position;
    return reader->line;
}

covtab_status reader_refill(struct reader *reader, struct slice *text)
{
    if (reader->last)
        return COVTAB_OK;
    reader->position = text->bytes;
    reader->offset = reader_offset(reader);
    reader_line(reader);
    covtab_status status = reader->supply.refill(reader, text);
    reader->block = reader->uncounted = reader->position = text->bytes;
    return status;
}

void reader_hold(struct reader *reader, struct slice text)
{
    buffer_append(&reader->held, text);
}

void reader_resume(struct reader *reader, struct slice *text)
{
    text->bytes = reader->resumed.bytes;
    reader->resumed = slice_skip(reader->resumed, text->length);
}

covtab_status reader_count(struct reader *reader, struct slice text, enum number_style style,
                           uint64_t *count)
{
    if (stands_for_zero(text)) {
        *count = 0;
        return COVTAB_OK;
    }
    switch (number_parse(text, style, count)) {
    case NUMBER_EXACT:
        return COVTAB_OK;
    case NUMBER_NEGATIVE:
        return sink_warn(reader->sink, &negative_count, reader_line(reader),
                         "the negative count %.*s" NEGATIVE_PROBLEM, EXCERPT_ARGS(text));
    case NUMBER_HUGE:
        return sink_warn(
            reader->sink, &huge_count, reader_line(reader),
            "the count %.*s does not fit 64 bits, and is read as the largest that does",
            EXCERPT_ARGS(text));
    case NUMBER_AMBIGUOUS:
        return reader_error(reader,
                            "the point in the count '%.*s' may mark thousands or decimals; save "
                            "counts as plain digits",
                            EXCERPT_ARGS(text));
    case NUMBER_FRACTIONAL:
        return reader_error(reader, "the count '%.*s' is not a whole number; correct or remove it",
                            EXCERPT_ARGS(text));
    default:
        return reader_error(reader,
                            "the count '%.*s' is not a number; correct it, or write the file again",
                            EXCERPT_ARGS(text));
    }
}

covtab_status reader_clamped(struct reader *reader, int64_t count, uint64_t *clamped)
{
    *clamped = count < 0 ? 0 : (uint64_t)count;
    return count < 0 ? sink_warn(reader->sink, &negative_count, reader_line(reader),
                                 "the negative count %lld" NEGATIVE_PROBLEM, (long long)count)
                     : COVTAB_OK;
}
