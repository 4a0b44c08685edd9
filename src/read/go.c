/* Go's coverage profiles: a line `mode: set`, and then a row for each block of statements.
 *
 *   example.com/shop/cart.go:7.37,9.2 2 15    path:line.column,line.column statements count
 *
 * Under -coverpkg a block comes once for each test binary. So blocks are gathered and added up, and
 * only then become lines. */
#include "read/gathering.h"
#include "read/syntax/shortcut.h"

#define MODE SLICE("mode:")
#define REMEDY "so write it again with `go test -coverprofile=FILE`"

struct profile {
    struct gathering gathering;      /* a source's counters are its blocks */
    struct gathered *source;         /* of the last row, or NULL */
    bool is_set;                     /* a count says only whether the block ran */
    ARRAY(struct stretch) stretches; /* scratch */
};

struct block {
    uint32_t line, column, end_line, end_column, statements;
};

/* Blocks sort by their first line. The columns only tell them apart. */
static inline struct counter block_counter(const struct block *block, uint64_t count)
{
    return (struct counter){counter_place(block->line, block->column << 16 ^ block->end_column),
                            (uint32_t)larger(block->line, block->end_line), 0, count};
}

/* A line has the count of its largest block. */
static covtab_status hand_on_blocks(struct reader *reader, struct counters *blocks)
{
    struct profile *profile = reader->state;
    const covtab_allocator *allocator = profile->gathering.allocator;
    TRY(memory_status(counters_settle(allocator, blocks) &&
                      ARRAY_RESERVE(allocator, profile->stretches, blocks->count)));
    uint64_t most = profile->is_set ? 1 : UINT64_MAX;
    for (size_t i = 0; i < blocks->count; i++) {
        const struct counter *block = &blocks->items[i];
        profile->stretches.items[i] = (struct stretch){counter_line(block), block->item,
                                                       block->count < most ? block->count : most};
    }
    return lines_give_stretches(reader, &profile->gathering.claimed, profile->stretches.items,
                                blocks->count);
}

static covtab_status hand_on(struct reader *reader)
{
    struct profile *profile = reader->state;
    for (size_t i = 0; i < profile->gathering.sources.count; i++) {
        struct gathered *source = &profile->gathering.sources.items[i];
        TRY(sink_source(reader->sink, source->path));
        TRY(hand_on_blocks(reader, &source->counters));
        counters_release(profile->gathering.allocator, &source->counters);
        TRY(sink_end_source(reader->sink));
    }
    gathering_clear(&profile->gathering);
    profile->source = NULL;
    return COVTAB_OK;
}

static bool is_mode(struct slice line, bool *is_set)
{
    if (!slice_take(&line, MODE))
        return false;
    line = slice_trim(line);
    *is_set = slice_equal(line, SLICE("set"));
    return *is_set || slice_equal(line, SLICE("count")) || slice_equal(line, SLICE("atomic"));
}

/* Takes a number and the mark before it from the end. */
static bool take_last_number(struct slice *text, char mark, uint32_t *number)
{
    struct cut cut = slice_cut_last(*text, mark);
    uint64_t value = 0;
    bool is_number = cut.found && count_parse(slice_trim(cut.after), LARGEST_LINE, &value);
    *number = (uint32_t)value;
    *text = cut.before;
    return is_number;
}

/* A path may hold any of the marks, so a row is read from the right. */
static bool parse_row(struct slice row, struct slice *path, struct block *block,
                      struct slice *count)
{
    struct cut last = slice_cut_last(row, ' ');
    *count = last.after;
    *path = slice_trim(last.before);
    return last.found && take_last_number(path, ' ', &block->statements) &&
           take_last_number(path, '.', &block->end_column) &&
           take_last_number(path, ',', &block->end_line) &&
           take_last_number(path, '.', &block->column) &&
           take_last_number(path, ':', &block->line) && path->length > 0;
}

static covtab_status read_row(struct reader *reader, struct slice row)
{
    struct profile *profile = reader->state;
    struct slice path, count;
    struct block block;
    if (!parse_row(row, &path, &block, &count))
        return reader_error(
            reader,
            "'%.*s' is not PATH:LINE.COLUMN,LINE.COLUMN STATEMENTS COUNT with lines "
            "below 2^32; the profile is garbled or cut short, " REMEDY,
            EXCERPT_ARGS(row));
    /* What is left of a row that was cut off becomes the start of the next one's path. */
    if (slice_contains(path, SLICE(".go:")))
        return reader_error(reader, "two rows have run together; the profile is garbled or cut "
                                    "short, " REMEDY);
    uint64_t hits;
    TRY(reader_count(reader, count, NUMBER_PLAIN, &hits));
    TRY(gathering_source(&profile->gathering, path, &profile->source));
    return gathering_counter(&profile->gathering, profile->source, block_counter(&block, hits));
}

/* Profiles that were joined with `cat` bring their first bytes here. */
static covtab_status read_line(struct reader *reader, struct slice line)
{
    struct profile *profile = reader->state;
    bool is_set;
    slice_take(&line, BYTE_ORDER_MARK);
    line = slice_trim(line);
    if (!is_mode(line, &is_set))
        return line.length > 0 ? read_row(reader, line) : COVTAB_OK;
    if (is_set != profile->is_set)
        TRY(hand_on(reader));
    profile->is_set = is_set;
    return COVTAB_OK;
}

/* Most rows have the path of the row before. This reads a run of such, and leaves any other. */
static covtab_status read_plain_rows(struct reader *reader, struct slice *text)
{
    struct profile *profile = reader->state;
    for (struct gathered *source = profile->source;
         source && slice_starts_with(*text, source->path);) {
        const char *at = text->bytes + source->path.length, *end = slice_end(*text);
        struct block block;
        uint64_t count;
        if (!fits_place(&at, ":", &block.line) || !fits_place(&at, ".", &block.column) ||
            !fits_place(&at, ",", &block.end_line) || !fits_place(&at, ".", &block.end_column) ||
            !fits_place(&at, " ", &block.statements) || !fits_count(&at, " ", &count))
            break;
        at += *at == '\r';
        if (at >= end || *at != '\n')
            break;
        TRY(gathering_counter(&profile->gathering, source, block_counter(&block, count)));
        *text = slice_between(at + 1, end);
    }
    return COVTAB_OK;
}

static covtab_status read_profile(struct reader *reader, struct slice *text)
{
    for (;;) {
        struct slice line;
        TRY(read_plain_rows(reader, text));
        reader->position = text->bytes;
        if (reader_take_line(reader, text, &line))
            TRY(read_line(reader, line));
        else if (!reader->last)
            TRY(reader_refill(reader, text));
        else
            return hand_on(reader);
    }
}

static void start_profile(struct reader *reader)
{
    struct profile *profile = reader->state;
    profile->gathering = gathering_start(reader->sink->runtime);
}

static void release_profile(struct reader *reader)
{
    struct profile *profile = reader->state;
    memory_release(profile->gathering.allocator, profile->stretches.items);
    gathering_release(&profile->gathering);
}

static bool is_row_of_go_file(struct slice line)
{
    struct slice path, count;
    struct block block;
    return parse_row(slice_trim(line), &path, &block, &count) &&
           slice_ends_with(path, SLICE(".go")) && slice_is_digits(count);
}

/* `key: value`, `key:` or a comment */
static bool is_setting(struct slice line)
{
    line = slice_trim(line);
    return !slice_starts_with(line, MODE) &&
           (slice_contains(line, SLICE(": ")) || slice_starts_with(line, SLICE("#")) ||
            (slice_ends_with(line, SLICE(":")) && !slice_has(line, '.')));
}

/* Scripts that join profiles remove the lines `mode:`, and may leave none. Settings in YAML may
 * start with such a line. */
static struct probe probe_profile(const struct head *head)
{
    struct cut first = slice_cut(slice_trim(head->text), '\n');
    bool is_set;
    bool is_profile = is_mode(first.before, &is_set)
                          ? !is_setting(slice_cut(slice_trim(first.after), '\n').before)
                          : is_row_of_go_file(first.before);
    return (struct probe){.match = is_profile ? MATCH_SURE : MATCH_NONE};
}

const struct format go_format = {
    .name = "Go's profiles",
    .framing = FRAMING_STREAM,
    .traits = TRAIT_IMPORT_PATHS,
    .probe = probe_profile,
    .state_size = sizeof(struct profile),
    .start = start_profile,
    .read = read_profile,
    .release = release_profile,
};
