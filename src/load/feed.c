#include "load/feed.h"

#include "base/path.h"
#include "load/findings.h"

enum { BLOCK_SIZE = 256 * 1024, LONGEST_LINE = 16 << 20 };

struct turn {
    struct feed *feed;
    struct worker *worker;
    uint64_t first_line;      /* of the worker's block */
    struct slice independent; /* the part of the block to read without the lock */
    bool is_last;
};

void feed_close(struct feed *feed)
{
    if (!feed->input)
        return;
    reader_release(&feed->reader);
    stream_close(&feed->stream);
    feed->carry.length = 0;
    feed->input = NULL;
}

static covtab_status fill_block(struct turn *turn)
{
    struct feed *feed = turn->feed;
    struct buffer *block = &turn->worker->block;
    if (feed->carry.length > LONGEST_LINE)
        return sink_find(&turn->worker->sink, FOUND_ERROR, feed->reader.line,
                         "a line, cell or tag is longer than %d MB; check that this is a coverage "
                         "report, and that its line ends are intact",
                         LONGEST_LINE >> 20);
    buffer_append(block, buffer_slice(&feed->carry));
    size_t length = smaller(larger(BLOCK_SIZE, 2 * feed->carry.length), LONGEST_LINE + BLOCK_SIZE);
    TRY(stream_fill(&feed->stream, &turn->worker->sink, block, length));
    turn->worker->loader->progress->bytes += block->length - feed->carry.length;
    turn->first_line = feed->reader.line;
    turn->is_last = feed->stream.ended;
    return COVTAB_OK;
}

/* With the lock held. An open section is the worker's own, so it reads on until that closes. */
static covtab_status read_in_order(struct turn *turn)
{
    struct feed *feed = turn->feed;
    struct worker *worker = turn->worker;
    size_t (*independent_length)(struct slice) = feed->reader.format->independent_length;
    feed->reader.sink = &worker->sink;
    worker->sink.wants_only_rows = feed->input->only_compared;
    for (;; worker->block.length = 0) {
        TRY(fill_block(turn));
        struct slice text = buffer_slice(&worker->block);
        if (feed->reader.line == 1)
            slice_take(&text, BYTE_ORDER_MARK);
        size_t length = independent_length && !turn->is_last ? independent_length(text) : 0;
        if (length > 0 && !worker->sink.section.open) {
            turn->independent = slice_head(text, length);
            feed->reader.line += scan_count(turn->independent, '\n');
            text = slice_skip(text, length);
        } else {
            struct slice part = length > 0 ? slice_head(text, length) : text;
            TRY(reader_read(&feed->reader, &part, turn->is_last));
            text = slice_between(part.bytes, slice_end(text));
        }
        feed->carry.length = 0;
        buffer_append(&feed->carry, text);
        if (!worker->sink.section.open || feed->carry.failed)
            return buffer_status(&feed->carry);
        TRY(worker_take_rows(worker));
    }
}

static covtab_status read_independently(struct turn *turn, const struct format *format)
{
    struct reader reader;
    covtab_status status = reader_start(&reader, format, &turn->worker->sink);
    reader.line = turn->first_line;
    if (status == COVTAB_OK)
        status = reader_read(&reader, &turn->independent, true);
    reader_release(&reader);
    return status;
}

/* Hands over what the turn has found, and leaves the worker ready for any input. */
static covtab_status end_turn(const struct turn *turn, covtab_status status)
{
    struct worker *worker = turn->worker;
    struct sink *sink = &worker->sink;
    if (status == COVTAB_ERROR_INPUT && sink->findings[FOUND_ERROR].count == 0) {
        struct cut nul = slice_cut(buffer_slice(&worker->block), '\0');
        sink_find(sink, FOUND_ERROR,
                  turn->first_line + (nul.found ? scan_count(nul.before, '\n') : 0), NUL_PROBLEM);
    }
    bool has_news = worker->digest != 0, kept = true;
    for (size_t kind = 0; kind < FINDING_KINDS; kind++)
        has_news |= sink->findings[kind].count > 0;
    if (has_news) {
        lock_take(&worker->loader->lock);
        worker->input->outcome.digest += worker->digest;
        kept = findings_keep(worker->loader->inputs, worker->input, sink);
        lock_give(&worker->loader->lock);
    }
    worker->digest = worker->block.length = sink->rows.count = 0;
    sink->section.open = false;
    arena_reset(&sink->scratch);
    return memory_status(kept && status != COVTAB_ERROR_MEMORY);
}

covtab_status feed_take_turn(struct feed *feed, struct worker *worker)
{
    struct turn turn = {.feed = feed, .worker = worker};
    const struct format *format = feed->reader.format;
    worker->input = feed->input;
    covtab_status status = read_in_order(&turn);
    bool ends = status != COVTAB_OK || turn.is_last || feed->input->outcome.is_same_run;
    if (ends)
        feed_close(feed);
    lock_give(&feed->lock);

    if (status == COVTAB_OK)
        status = turn.independent.length > 0 ? read_independently(&turn, format)
                                             : worker_take_rows(worker);
    if (status != COVTAB_OK && !ends) {
        lock_take(&feed->lock);
        feed_close(feed);
        lock_give(&feed->lock);
    }
    return end_turn(&turn, status);
}

static covtab_status refuse(struct worker *worker, struct detection detection)
{
    const struct input *input = worker->input;
    struct sink *sink = &worker->sink;
    struct slice text = buffer_slice(&worker->block);
    slice_take(&text, BYTE_ORDER_MARK);
    if (slice_trim(text).length == 0 && text.length < DETECTION_SIZE / 2)
        return input->in_folder && slice_starts_with(path_name(slice_from(input->path)), SLICE("."))
                   ? COVTAB_OK
                   : sink_find(sink, FOUND_NO_BYTES, 0,
                               "the file is empty; check that the run that writes it finished");
    if (input->in_folder && detection.content == CONTENT_OTHER)
        return COVTAB_OK;
    bool passes = input->in_folder && detection.content == CONTENT_UNREAD;
    return sink_find(sink, passes ? FOUND_UNREAD : FOUND_ERROR, detection.line, "%s%s",
                     passes ? "passed over: " : "", detection.problem);
}

covtab_status feed_open(struct feed *feed, struct worker *worker, struct input *input)
{
    struct detection detection = {0};
    feed->input = worker->input = input;
    feed->reader = (struct reader){0};
    covtab_status status =
        stream_open(&feed->stream, input, worker->loader->options->standard_input, &worker->sink,
                    &worker->block, &detection);
    if (status == COVTAB_OK && detection.format) {
        input->outcome.is_report = true;
        status = reader_start(&feed->reader, detection.format, &worker->sink);
        if (status == COVTAB_OK)
            return feed_take_turn(feed, worker);
    } else if (status == COVTAB_OK) {
        status = refuse(worker, detection);
    }
    feed_close(feed);
    lock_give(&feed->lock);
    return end_turn(&(struct turn){.feed = feed, .worker = worker}, status);
}
