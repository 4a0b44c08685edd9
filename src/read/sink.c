#include "read/sink.h"

#include <stdarg.h>
#include <stdio.h>

covtab_status sink_find(struct sink *sink, enum finding_kind kind, uint64_t line,
                        const char *format, ...)
{
    struct finding *finding = &sink->findings[kind];
    if (finding->count++ == 0) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(finding->text, sizeof finding->text, format, arguments);
        va_end(arguments);
        finding->line = line;
    }
    return kind == FOUND_ERROR ? COVTAB_ERROR_INPUT : COVTAB_OK;
}

/* Repeated keys are added up first, so that memory follows the distinct ones. */
covtab_status sink_make_room(struct sink *sink, struct counters *list)
{
    const covtab_allocator *allocator = sink->runtime->allocator;
    return memory_status(counters_settle(allocator, list) &&
                         ARRAY_RESERVE(allocator, *list, list->count / 2 + 256));
}

void sink_open_section(struct sink *sink, uint32_t source)
{
    struct section *section = &sink->section;
    section->open = true;
    section->source = source;
    section->declared.count = section->counted.count = 0;
    for (size_t kind = 0; kind < COUNTER_KINDS; kind++)
        section->counters[kind].count = section->counters[kind].settled = 0;
}

covtab_status sink_close_section(struct sink *sink)
{
    sink->section.open = false;
    for (size_t kind = 0; kind < COUNTER_KINDS; kind++)
        TRY(memory_status(
            counters_settle(sink->runtime->allocator, &sink->section.counters[kind])));
    return sink->take_section(sink);
}

void sink_release(struct sink *sink)
{
    const covtab_allocator *allocator = sink->runtime->allocator;
    memory_release(allocator, sink->rows.items);
    memory_release(allocator, sink->section.declared.items);
    memory_release(allocator, sink->section.counted.items);
    for (size_t kind = 0; kind < COUNTER_KINDS; kind++)
        counters_release(allocator, &sink->section.counters[kind]);
    arena_release(&sink->scratch);
}
