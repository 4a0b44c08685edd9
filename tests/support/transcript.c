#include "support/transcript.h"

#include "base/hash.h"

/* Rows and other calls reach a sink in batches that depend on the pieces, so they are kept apart.
 */
struct scribe {
    struct sink sink;
    struct buffer calls, rows;
};

static void write_rows(struct buffer *out, const struct rows *rows)
{
    for (size_t i = 0; i < rows->count; i++)
        buffer_print(out, "%.*s %llu %u %u\n", SLICE_ARGS(rows->items[i].name),
                     (unsigned long long)rows->items[i].hits, rows->items[i].source,
                     rows->items[i].line);
}

static covtab_status write_label(struct sink *sink, struct slice text, uint32_t *label)
{
    *label = (uint32_t)hash_bytes(sink->runtime->seed, text) % LABELLED;
    return COVTAB_OK;
}

static covtab_status write_source(struct sink *sink, enum origin origin, struct slice path,
                                  const struct page_header *header, uint32_t *source)
{
    struct buffer *out = &((struct scribe *)sink)->calls;
    buffer_print(out, "source %d %.*s\n", origin, SLICE_ARGS(path));
    for (size_t i = 0; header && i < COVTAB_METRIC_COUNT; i++)
        buffer_print(out, "%.*s %.*s %llu/%llu\n", SLICE_ARGS(header->test),
                     SLICE_ARGS(header->date), (unsigned long long)header->totals[i].hit,
                     (unsigned long long)header->totals[i].total);
    return write_label(sink, path, source);
}

static covtab_status write_section(struct sink *sink)
{
    struct buffer *out = &((struct scribe *)sink)->calls;
    write_rows(out, &sink->section.declared);
    write_rows(out, &sink->section.counted);
    for (size_t kind = 0; kind < COUNTER_KINDS; kind++) {
        const struct counters *list = &sink->section.counters[kind];
        buffer_append(out,
                      (struct slice){(const char *)list->items, list->count * sizeof *list->items});
    }
    return COVTAB_OK;
}

static covtab_status read_piece(struct scribe *scribe, struct reader *reader, struct slice *piece,
                                bool last)
{
    const covtab_allocator *allocator = scribe->sink.runtime->allocator;
    char *block = memory_allocate_zeroed(allocator, piece->length + SCAN_PADDING, 1);
    if (piece->length > 0)
        memcpy(block, piece->bytes, piece->length);
    struct slice text = {block, piece->length};
    covtab_status status = reader_read(reader, &text, last);
    *piece = slice_skip(*piece, piece->length - text.length);
    write_rows(&scribe->rows, &scribe->sink.rows);
    scribe->sink.rows.count = 0;
    if (!scribe->sink.section.open)
        arena_release(&scribe->sink.scratch);
    memory_release(allocator, block);
    return status;
}

struct buffer transcribe(const struct runtime *runtime, const struct format *format,
                         struct slice text, size_t piece_size)
{
    struct scribe scribe = {.sink = {.runtime = runtime,
                                     .scratch.allocator = runtime->allocator,
                                     .source = write_source,
                                     .label = write_label,
                                     .take_section = write_section},
                            .calls.allocator = runtime->allocator,
                            .rows.allocator = runtime->allocator};
    struct reader reader;
    covtab_status status = reader_start(&reader, format, &scribe.sink);
    struct slice piece = slice_head(text, 0);
    for (bool last = false; status == COVTAB_OK && !last;) {
        size_t left = (size_t)(slice_end(text) - slice_end(piece));
        last = piece_size > left;
        piece.length += smaller(piece_size, left);
        status = read_piece(&scribe, &reader, &piece, last);
    }
    buffer_append(&scribe.calls, buffer_slice(&scribe.rows));
    for (size_t kind = 0; kind < FINDING_KINDS; kind++) {
        const struct finding *finding = &scribe.sink.findings[kind];
        buffer_print(&scribe.calls, "%llu at %llu: %s\n", (unsigned long long)finding->count,
                     (unsigned long long)finding->line, finding->text);
    }
    reader_release(&reader);
    sink_release(&scribe.sink);
    buffer_release(&scribe.rows);
    return scribe.calls;
}
