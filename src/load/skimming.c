#include "load/skimming.h"

enum { ROOM_FOR_CARRY = 4096 };

/* The block starts with room for what the turn before will leave unread. */
covtab_status claim_block(struct turn *turn, struct block_claim *claim)
{
    struct feed *feed = turn->feed;
    struct worker *worker = turn->worker;
    *claim = (struct block_claim){feed->claims++, feed->stream.offset, {.style = feed->style}};
    worker_begin(worker, feed->input, feed->rank);
    worker->block.length = 0;
    TRY(memory_status(buffer_reserve(&worker->block, ROOM_FOR_CARRY + BLOCK_SIZE + SCAN_PADDING)));
    worker->block.length = ROOM_FOR_CARRY;
    if (!feed->stream.can_skip)
        return stream_fill(&feed->stream, &worker->sink, &worker->block,
                           ROOM_FOR_CARRY + BLOCK_SIZE);
    feed->stream.offset += BLOCK_SIZE;
    return COVTAB_OK;
}

static covtab_status skim_block(struct turn *turn, struct block_claim *claim)
{
    struct worker *worker = turn->worker;
    if (turn->feed->stream.can_skip)
        TRY(stream_fill_from(&turn->feed->stream, claim->offset, &worker->sink, &worker->block,
                             BLOCK_SIZE));
    turn->text = slice_skip(buffer_slice(&worker->block), ROOM_FOR_CARRY);
    worker_add_progress(worker, turn->text.length, 0);
    return claim->skim.style ? turn->format->skim(&worker->sink, turn->text, &claim->skim)
                             : COVTAB_OK;
}

static covtab_status put_carry_in_front(struct turn *turn, struct skim *skim)
{
    struct buffer *carry = &turn->feed->carry, *block = &turn->worker->block;
    size_t length = carry->length + turn->text.length;
    TRY(limit_carry(turn, carry->length));
    if (carry->length <= ROOM_FOR_CARRY) {
        char *start = block->bytes + ROOM_FOR_CARRY - carry->length;
        if (carry->length > 0)
            memcpy(start, carry->bytes, carry->length);
        turn->text = (struct slice){start, length};
    } else {
        turn->worker->sink.rows.count = skim->row_count = 0; /* their text moves */
        buffer_append(carry, (struct slice){turn->text.bytes, turn->text.length + SCAN_PADDING});
        TRY(buffer_status(carry));
        struct buffer joined = *carry;
        *carry = *block;
        *block = joined;
        turn->text = (struct slice){joined.bytes, length};
    }
    carry->length = 0;
    return COVTAB_OK;
}

/* Past the turnstile, the reader and the carry are this turn's. */
static covtab_status read_skimmed(struct turn *turn, struct skim skim)
{
    struct feed *feed = turn->feed;
    struct reader *reader = &feed->reader;
    bool is_last = turn->text.length < BLOCK_SIZE;
    TRY(put_carry_in_front(turn, &skim));
    turn->first_line = reader->line;
    reader->sink = &turn->worker->sink;
    reader->skim = skim;
    struct slice text = turn->text;
    TRY(reader_read(reader, &text, is_last));
    sink_drop_rows(reader->sink, 0, reader->skim.row_count);
    feed->style = turn->format->style(reader);
    if (is_last)
        feed->is_over = true;
    buffer_append(&feed->carry, text);
    return buffer_status(&feed->carry);
}

covtab_status read_claimed(struct turn *turn, struct block_claim *claim, covtab_status status)
{
    struct feed *feed = turn->feed;
    if (status == COVTAB_OK)
        status = skim_block(turn, claim);
    turnstile_wait(&feed->turnstile, claim->ticket);
    if (feed->is_over) {
        turn->worker->sink.rows.count = turn->worker->sink.finding_count = 0;
        status = COVTAB_OK;
    } else if (status == COVTAB_OK) {
        status = read_skimmed(turn, claim->skim);
    }
    if (status != COVTAB_OK)
        feed->is_over = true;
    turnstile_pass(&feed->turnstile);
    return status;
}
