#include "support/transcript.h"

#include "base/hash.h"
#include "platform/processor.h"
#include "read/reader.h"

struct scribe {
    struct sink sink;
    struct buffer calls, row;
    uint64_t rows; /* a sum of hashes, since a table's rows come in any order */
    struct slice unread;
    size_t piece_size;
    char *block; /* has just the room that a reader may touch, so that sanitizers see the rest */
    covtab_status status;
};

static void write_rows(struct buffer *out, const struct rows *rows)
{
    for (size_t i = 0; i < rows->count; i++)
        buffer_print(out, "%.*s %llu %u %u-%u\n", SLICE_ARGS(rows->items[i].name),
                     (unsigned long long)rows->items[i].hits, rows->items[i].source,
                     rows->items[i].line, rows->items[i].end_line);
}

static covtab_status write_label(struct sink *sink, struct slice text, uint32_t *label)
{
    *label = (uint32_t)hash_bytes(sink->runtime->seed, text) % LABELLED;
    return COVTAB_OK;
}

static covtab_status write_account(struct sink *sink, const struct account *account,
                                   uint32_t *source)
{
    struct buffer *out = &((struct scribe *)sink)->calls;
    buffer_print(out, "source %.*s %.*s %u\n", SLICE_ARGS(account->path),
                 SLICE_ARGS(account->run_name), account->traits);
    for (const struct claim *claim = account->claims; claim < account->claims + COVTAB_METRIC_COUNT;
         claim++)
        buffer_print(out, "%d %llu/%llu\n", (int)claim->kind, (unsigned long long)claim->hit,
                     (unsigned long long)claim->total);
    return write_label(sink, account->path, source);
}

static covtab_status find_no_file(struct sink *sink, struct slice path, bool *found)
{
    (void)sink, (void)path;
    *found = false;
    return COVTAB_OK;
}

static covtab_status write_section(struct sink *sink)
{
    struct buffer *out = &((struct scribe *)sink)->calls;
    uint32_t source;
    write_rows(out, &sink->section.functions);
    for (size_t kind = 0; kind < COUNTER_KINDS; kind++) {
        const struct counters *list = &sink->section.counters[kind];
        buffer_append(out,
                      (struct slice){(const char *)list->items, list->count * sizeof *list->items});
    }
    return write_account(sink, &sink->section.account, &source);
}

/* Moves what is left of the text, and the next piece, to a new block. */
static covtab_status add_piece(struct reader *reader, struct slice *text)
{
    struct scribe *scribe = reader->supply.context;
    const covtab_allocator *allocator = scribe->sink.runtime->allocator;
    struct slice piece = slice_head(scribe->unread, scribe->piece_size);
    struct buffer block = {.capacity = text->length + piece.length + SCAN_PADDING};
    block.bytes = memory_allocate_zeroed(allocator, block.capacity, 1);
    buffer_append(&block, *text);
    buffer_append(&block, piece);
    memory_release(allocator, scribe->block);
    scribe->block = block.bytes;
    scribe->unread = slice_skip(scribe->unread, piece.length);
    reader->last = piece.length < scribe->piece_size;
    *text = buffer_slice(&block);
    return COVTAB_OK;
}

static covtab_status give_no_part(struct reader *reader, size_t index, struct part *part)
{
    (void)reader, (void)index;
    *part = (struct part){0};
    return COVTAB_OK;
}

static void read_pieces(struct scribe *scribe, struct reader *reader)
{
    struct slice text = {0};
    do {
        add_piece(reader, &text);
        scribe->status = reader_read(reader, &text, reader->last);
        for (size_t i = 0; i < scribe->sink.rows.count; i++) {
            scribe->row.length = 0;
            write_rows(&scribe->row, &(struct rows){&scribe->sink.rows.items[i], 1, 1});
            scribe->rows += hash_bytes(HASH_ODD, buffer_slice(&scribe->row));
        }
        scribe->sink.rows.count = 0;
        arena_release(&scribe->sink.scratch);
    } while (scribe->status == COVTAB_OK && !reader->last &&
             reader->format->framing == FRAMING_BLOCKS);
}

struct buffer transcribe(const struct runtime *runtime, const struct format *format,
                         struct slice text, size_t piece_size)
{
    static const struct sink_calls calls = {write_section, write_account, find_no_file,
                                            write_label};
    struct runtime chosen = *runtime;
    chosen.has_wide_vectors = piece_size == SIZE_MAX && processor_has_wide_vectors();
    struct scribe scribe = {.sink = sink_start(&chosen, &calls),
                            .calls.allocator = runtime->allocator,
                            .row.allocator = runtime->allocator,
                            .unread = text,
                            .piece_size =
                                format->framing == FRAMING_BINARY ? SIZE_MAX : piece_size};
    struct reader reader;
    reader_start(&reader, format, &scribe.sink);
    reader.supply = (struct supply){add_piece, give_no_part, &scribe};
    read_pieces(&scribe, &reader);
    if (scribe.status == COVTAB_OK)
        buffer_print(&scribe.calls, "rows %llx\n", (unsigned long long)scribe.rows);
    for (size_t i = 0; i < scribe.sink.finding_count; i++) {
        const struct finding *finding = &scribe.sink.findings[i];
        buffer_print(&scribe.calls, "%llu at %llu: %s\n", (unsigned long long)finding->count,
                     (unsigned long long)finding->line, finding->text);
    }
    reader_release(&reader);
    sink_release(&scribe.sink);
    memory_release(runtime->allocator, scribe.block);
    buffer_release(&scribe.row);
    return scribe.calls;
}
