#include "load/feed.h"

#include "base/path.h"
#include "load/skimming.h"
#include "load/unread.h"

static void close_feed(struct feed *feed)
{
    if (!feed->input)
        return;
    reader_release(&feed->reader);
    stream_close(&feed->stream);
    feed->carry.length = 0;
    feed->input = NULL;
}

struct feed feed_start(const covtab_allocator *allocator)
{
    return (struct feed){.lock = lock_start(),
                         .turnstile = turnstile_start(),
                         .carry.allocator = allocator,
                         .part.allocator = allocator};
}

void feed_release(struct feed *feed)
{
    close_feed(feed);
    buffer_release(&feed->carry);
    buffer_release(&feed->part);
    lock_stop(&feed->lock);
    turnstile_stop(&feed->turnstile);
}

/* Adds the next bytes to what the worker's block holds. */
static covtab_status fill_block(struct turn *turn)
{
    struct feed *feed = turn->feed;
    struct worker *worker = turn->worker;
    size_t kept = worker->block.length;
    TRY(limit_carry(turn, kept));
    size_t length = smaller(larger(BLOCK_SIZE, 2 * kept), LONGEST_LINE + BLOCK_SIZE);
    TRY(turn->format->framing == FRAMING_BINARY
            ? stream_fill_whole(&feed->stream, &worker->sink, &worker->block)
            : stream_fill(&feed->stream, &worker->sink, &worker->block, length));
    worker_add_progress(worker, worker->block.length - kept, 0);
    turn->text = buffer_slice(&worker->block);
    turn->first_line = feed->reader.line;
    return COVTAB_OK;
}

static covtab_status refill(struct reader *reader, struct slice *text)
{
    struct turn *turn = reader->supply.context;
    struct buffer *block = &turn->worker->block;
    memmove(block->bytes, text->bytes, text->length);
    block->length = text->length;
    covtab_status status = fill_block(turn);
    *text = buffer_slice(block);
    reader->last = turn->feed->stream.ended;
    return status;
}

static covtab_status read_part(struct reader *reader, size_t index, struct part *part)
{
    struct turn *turn = reader->supply.context;
    struct buffer *bytes = &turn->feed->part;
    struct item *item = turn->feed->input->item.next_part;
    for (; item && index > 0; index--)
        item = item->next_part;
    *part = (struct part){item ? item->path.bytes : NULL, {0}};
    if (!item)
        return COVTAB_OK;
    struct locator locator = input_locator(input_of(item), (covtab_reader){0});
    struct sink own = {.runtime = reader->sink->runtime};
    struct stream stream;
    covtab_status status = stream_open(&stream, &locator, &own, bytes, HEAD_SIZE);
    if (status == COVTAB_OK)
        status = stream_fill_whole(&stream, &own, bytes);
    stream_close(&stream);
    part->bytes = buffer_slice(bytes);
    return status == COVTAB_ERROR_INPUT
               ? sink_fail(reader->sink, 0, "%s: %s", part->path, own.findings[0].text)
               : status;
}

static covtab_status read_block(struct turn *turn)
{
    struct feed *feed = turn->feed;
    struct worker *worker = turn->worker;
    struct buffer empty = worker->block;
    worker->block = feed->carry;
    feed->carry = empty;
    feed->carry.length = 0;
    TRY(fill_block(turn));

    struct slice text = buffer_slice(&worker->block);
    bool is_last = feed->stream.ended;
    if (feed->reader.line == 1 && slice_take(&text, BYTE_ORDER_MARK))
        feed->reader.offset = BYTE_ORDER_MARK.length;
    size_t length = turn->format->split && !is_last ? turn->format->split(text) : 0;
    if (length > 0 && !worker->sink.section.open) {
        turn->independent = slice_head(text, length);
        feed->reader.line += scan_count(turn->independent, '\n');
        text = slice_skip(text, length);
    } else {
        struct slice part = length > 0 ? slice_head(text, length) : text;
        const char *end = slice_end(text);
        TRY(reader_read(&feed->reader, &part, is_last));
        text = turn->format->framing == FRAMING_BLOCKS ? slice_between(part.bytes, end) : SLICE("");
    }
    buffer_append(&feed->carry, text);
    return buffer_status(&feed->carry);
}

/* With the lock held. An open section is the worker's own, so it reads on until that closes. */
static covtab_status read_in_order(struct turn *turn)
{
    struct feed *feed = turn->feed;
    struct worker *worker = turn->worker;
    turn->format = feed->reader.format;
    feed->reader.sink = &worker->sink;
    feed->reader.supply = (struct supply){refill, read_part, turn};
    worker_begin(worker, feed->input, feed->rank);
    covtab_status status = read_block(turn);
    while (status == COVTAB_OK && worker->sink.section.open && !feed->stream.ended &&
           (status = worker_take_rows(worker)) == COVTAB_OK)
        status = read_block(turn);
    if (status != COVTAB_OK || feed->stream.ended || turn->format->framing != FRAMING_BLOCKS)
        close_feed(feed);
    return status;
}

/* The part of a turn that needs no lock. */
static covtab_status read_the_rest(struct turn *turn)
{
    if (turn->independent.length == 0)
        return worker_take_rows(turn->worker);
    struct reader reader;
    covtab_status status = reader_start(&reader, turn->format, &turn->worker->sink);
    reader.line = turn->first_line;
    if (status == COVTAB_OK)
        status = reader_read(&reader, &turn->independent, true);
    reader_release(&reader);
    return status;
}

/* An error that nobody has described is a NUL byte, which only the model has looked for. */
static covtab_status end_turn(const struct turn *turn, covtab_status status)
{
    struct worker *worker = turn->worker;
    if (status == COVTAB_ERROR_INPUT) {
        struct cut nul = slice_cut(turn->text, '\0');
        sink_fail(&worker->sink, turn->first_line + (nul.found ? scan_count(nul.before, '\n') : 0),
                  NUL_PROBLEM);
    }
    bool is_reported = worker_report(worker);
    return status == COVTAB_OK || status == COVTAB_ERROR_INPUT ? memory_status(is_reported)
                                                               : status;
}

static covtab_status take_turn(struct turn *turn, bool *was_open)
{
    struct feed *feed = turn->feed;
    struct block_claim claim;
    covtab_status status = COVTAB_OK;
    lock_take(&feed->lock);
    *was_open = feed->input && !feed->is_over;
    if (*was_open) {
        turn->format = feed->reader.format;
        status = turn->format->skim ? claim_block(turn, &claim) : read_in_order(turn);
    }
    lock_give(&feed->lock);
    if (!*was_open)
        return COVTAB_OK;
    if (turn->format->skim)
        status = read_claimed(turn, &claim, status);
    return status == COVTAB_OK ? read_the_rest(turn) : status;
}

covtab_status feed_drain(struct feed *feed, struct worker *worker)
{
    for (;;) {
        struct turn turn = {.feed = feed, .worker = worker};
        bool was_open;
        covtab_status status = take_turn(&turn, &was_open);
        if (!was_open)
            return COVTAB_OK;
        if (status != COVTAB_OK)
            feed->is_over = true;
        TRY(end_turn(&turn, status));
    }
}

/* Leaves the feed closed if there is nothing to read now. */
static covtab_status open_feed(struct feed *feed, struct worker *worker, struct input *input)
{
    struct locator locator = input_locator(input, worker->loader->options->standard_input);
    close_feed(feed);
    feed->input = input;
    feed->is_over = false;
    feed->reader = (struct reader){0};
    TRY(stream_open(&feed->stream, &locator, &worker->sink, &feed->carry, HEAD_SIZE));
    struct slice head = buffer_slice(&feed->carry);
    struct detection detection = detect_format(head, path_name(input->item.path));
    if (!detection.format)
        return explain_unread(&worker->sink, input, head, detection.probe);
    if (is_rival(input, detection.format) && input->round < ROUND_RIVALS) {
        input->round = ROUND_RIVALS + detection.rank;
        return COVTAB_OK;
    }
    input->outcome.format = detection.format;
    feed->rank = detection.rank;
    worker_add_progress(worker, head.length, 0);
    covtab_status status = reader_start(&feed->reader, detection.format, &worker->sink);
    feed->reader.path = locator.path;
    return status;
}

static covtab_status read_alone(struct feed *feed, struct worker *worker, struct input *input)
{
    struct turn turn = {.feed = feed, .worker = worker};
    worker_begin(worker, input, 0);
    covtab_status status = open_feed(feed, worker, input);
    if (status != COVTAB_OK || !input->outcome.format) {
        close_feed(feed);
        return end_turn(&turn, status);
    }
    worker->holds_all |= may_be_repeat(&worker->loader->repeats, input);
    do {
        turn.independent.length = 0;
        status = read_in_order(&turn);
        if (status == COVTAB_OK)
            status = read_the_rest(&turn);
        if (status != COVTAB_OK)
            close_feed(feed);
        TRY(end_turn(&turn, status));
    } while (feed->input && worker_is_holding(worker));
    if (feed->input && turn.format->style)
        feed->style = turn.format->style(&feed->reader);
    return COVTAB_OK;
}

covtab_status feed_begin(struct feed *feed, struct worker *worker, struct input *input)
{
    worker->holds_all = input->round == ROUND_SITES;
    worker->is_alone = true;
    for (struct input *page = input; page; page = page->next_page) {
        if (!page->is_skipped)
            TRY(read_alone(feed, worker, page));
        worker_add_progress(worker, 0, 1);
    }
    worker->is_alone = false;
    if (!worker_is_holding(worker))
        return COVTAB_OK;
    return end_turn(&(struct turn){.feed = feed, .worker = worker}, worker_conclude(worker, input));
}
