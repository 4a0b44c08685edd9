#include "read/sink.h"

#include "base/hash.h"

#include <stdarg.h>
#include <stdio.h>

const struct notice broken_input = {COVTAB_ERROR, 20, "could not be read"};

struct sink sink_start(const struct runtime *runtime, const struct sink_calls *calls)
{
    return (struct sink){.runtime = runtime,
                         .calls = calls,
                         .section.texts.allocator = runtime->allocator,
                         .scratch.allocator = runtime->allocator,
                         .paths = dictionary_start(runtime)};
}

void sink_release(struct sink *sink)
{
    const covtab_allocator *allocator = sink->runtime->allocator;
    memory_release(allocator, sink->rows.items);
    memory_release(allocator, sink->section.functions.items);
    for (size_t kind = 0; kind < COUNTER_KINDS; kind++)
        counters_release(allocator, &sink->section.counters[kind]);
    arena_release(&sink->section.texts);
    arena_release(&sink->scratch);
    dictionary_release(&sink->paths);
}

/* Repeated keys are added up first, so that memory follows the distinct ones. */
covtab_status sink_make_room(struct sink *sink, struct counters *list)
{
    const covtab_allocator *allocator = sink->runtime->allocator;
    return memory_status(counters_settle(allocator, list) &&
                         ARRAY_RESERVE(allocator, *list, list->count / 2 + 256));
}

covtab_status sink_source(struct sink *sink, struct slice path)
{
    struct section *section = &sink->section;
    section->open = true;
    section->account = (struct account){.path = path};
    section->functions.count = 0;
    for (size_t kind = 0; kind < COUNTER_KINDS; kind++)
        counters_clear(&section->counters[kind]);
    section->hint =
        sink->hints ? &sink->hints[hash_bytes(sink->runtime->seed, path) % HINTS] : NULL;
    arena_reset(&section->texts);
    return sink_keep(sink, &section->account.path);
}

covtab_status sink_end_source(struct sink *sink)
{
    sink->section.open = false;
    for (size_t kind = 0; kind < COUNTER_KINDS; kind++)
        TRY(memory_status(
            counters_settle(sink->runtime->allocator, &sink->section.counters[kind])));
    return sink->calls->take_section(sink);
}

covtab_status sink_keep(struct sink *sink, struct slice *text)
{
    return memory_status(arena_keep(&sink->section.texts, text));
}

covtab_status sink_label(struct sink *sink, struct slice text, uint32_t *number)
{
    TRY(sink->calls->number_label(sink, text, number));
    *number |= LABELLED;
    return COVTAB_OK;
}

covtab_status sink_branches_taken(struct sink *sink, uint32_t line, uint32_t taken, uint32_t total)
{
    for (uint32_t number = 0; number < total; number++)
        TRY(sink_branch(sink, line, COUNTED_BLOCK, number, MARK_REACHABLE | MARK_EVALUATED,
                        number < taken));
    return COVTAB_OK;
}

static covtab_status add_text(struct sink *sink, enum counter_kind kind, uint64_t place,
                              struct slice text)
{
    struct counter counter = {.place = place};
    TRY(sink->calls->number_label(sink, text, &counter.item));
    return sink_add_counter(sink, kind, counter);
}

covtab_status sink_condition(struct sink *sink, const struct condition *condition)
{
    uint64_t place =
        counter_place(condition->line, condition_group(condition->size, condition->index));
    TRY(add_text(sink, CONDITION_TEXTS, place, condition->text));
    return sink_add_counter(sink, CONDITION_COUNTERS,
                            (struct counter){place, !condition->sense,
                                             condition->is_unreachable ? 0 : MARK_REACHABLE,
                                             condition->count});
}

covtab_status sink_checksum(struct sink *sink, uint32_t line, struct slice checksum)
{
    return add_text(sink, VERSION_TEXTS, counter_place(line, 0), checksum);
}

covtab_status sink_version(struct sink *sink, struct slice version)
{
    return add_text(sink, VERSION_TEXTS, WHOLE_SOURCE, version);
}

covtab_status sink_table(struct sink *sink, const struct account *account, uint32_t *source)
{
    return sink->calls->take_table(sink, account, source);
}

covtab_status sink_path(struct sink *sink, struct slice path, uint32_t *source)
{
    struct dictionary_entry *entry = dictionary_add(&sink->paths, path);
    TRY(memory_status(entry));
    if (entry->value == 0) {
        struct account account = {.path = path};
        for (covtab_metric metric = COVTAB_LINES; metric < COVTAB_METRIC_COUNT; metric++)
            account.claims[metric].kind = CLAIM_UNKNOWN;
        TRY(sink_table(sink, &account, source));
        entry->value = (uint64_t)*source + 1;
    }
    *source = (uint32_t)(entry->value - 1);
    return COVTAB_OK;
}

bool sink_knows_path(const struct sink *sink, struct slice path, uint32_t *source)
{
    const struct dictionary_entry *entry = dictionary_find(&sink->paths, path);
    if (entry && entry->value > 0)
        *source = (uint32_t)(entry->value - 1);
    return entry && entry->value > 0;
}

void sink_drop_rows(struct sink *sink, size_t start, size_t count)
{
    struct rows *rows = &sink->rows;
    size_t moved = smaller(count, rows->count - start - count);
    if (moved > 0)
        memcpy(rows->items + start, rows->items + rows->count - moved, moved * sizeof *rows->items);
    rows->count -= count;
}

/* The last place is kept for the error. */
static struct finding *finding_of(struct sink *sink, const struct notice *notice)
{
    for (size_t i = 0; i < sink->finding_count; i++) {
        if (sink->findings[i].notice == notice)
            return &sink->findings[i];
    }
    if (sink->finding_count + (notice != &broken_input) >= MOST_NOTICES)
        return NULL;
    struct finding *finding = &sink->findings[sink->finding_count++];
    finding->notice = notice;
    finding->count = 0;
    return finding;
}

covtab_status sink_warn(struct sink *sink, const struct notice *notice, uint64_t line,
                        const char *format, ...)
{
    struct finding *finding = finding_of(sink, notice);
    if (finding && finding->count++ == 0) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(finding->text, sizeof finding->text, format, arguments);
        va_end(arguments);
        finding->line = line;
    }
    return notice == &broken_input ? COVTAB_ERROR_INPUT : COVTAB_OK;
}
