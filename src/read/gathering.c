#include "read/gathering.h"

struct gathering gathering_start(const struct runtime *runtime)
{
    return (struct gathering){.allocator = runtime->allocator,
                              .paths = dictionary_start(runtime),
                              .functions = dictionary_start(runtime)};
}

static void release_records(struct gathering *gathering, struct gathered *source)
{
    memory_release(gathering->allocator, source->lines.items);
    memory_release(gathering->allocator, source->functions.items);
    source->lines = (struct line_records){0};
    source->functions = (struct rows){0};
}

void gathering_clear(struct gathering *gathering)
{
    for (size_t i = 0; i < gathering->sources.count; i++) {
        release_records(gathering, &gathering->sources.items[i]);
        counters_release(gathering->allocator, &gathering->sources.items[i].counters);
    }
    gathering->sources.count = 0;
    dictionary_clear(&gathering->paths);
    dictionary_clear(&gathering->functions);
}

void gathering_release(struct gathering *gathering)
{
    gathering_clear(gathering);
    memory_release(gathering->allocator, gathering->sources.items);
    dictionary_release(&gathering->paths);
    dictionary_release(&gathering->functions);
}

covtab_status gathering_source(struct gathering *gathering, struct slice path,
                               struct gathered **source)
{
    const struct dictionary_entry *entry = dictionary_add(&gathering->paths, path);
    TRY(memory_status(entry));
    uint32_t number = dictionary_number(&gathering->paths, entry);
    if (number == gathering->sources.count)
        TRY(memory_status(ARRAY_PUSH(gathering->allocator, gathering->sources,
                                     (struct gathered){.path = entry->text})));
    *source = &gathering->sources.items[number];
    return COVTAB_OK;
}

covtab_status gathering_function(struct gathering *gathering, struct gathered *source,
                                 struct row function)
{
    uint32_t key[] = {(uint32_t)(source - gathering->sources.items), function.line};
    struct dictionary_entry *entry =
        dictionary_add_pair(&gathering->functions, KEY_OF(key), function.name);
    TRY(memory_status(entry));
    if (entry->value == 0) {
        function.name = slice_skip(entry->text, sizeof key);
        TRY(memory_status(ARRAY_PUSH(gathering->allocator, source->functions, function)));
        entry->value = source->functions.count;
    }
    struct row *known = &source->functions.items[entry->value - 1];
    known->hits = function.hits > known->hits ? function.hits : known->hits;
    return COVTAB_OK;
}

covtab_status gathering_open_section(struct gathering *gathering, struct reader *reader,
                                     struct gathered *source, struct slice path)
{
    struct sink *sink = reader->sink;
    TRY(sink_source(sink, path));
    for (size_t i = 0; i < source->functions.count; i++)
        TRY(sink_function(sink, source->functions.items[i]));
    if (source->lacks_lines && source->lines.count == 0) {
        sink->section.account.claims[COVTAB_LINES].kind = CLAIM_UNKNOWN;
        sink->section.account.claims[COVTAB_BRANCHES].kind = CLAIM_UNKNOWN;
    }
    TRY(lines_give(reader, &gathering->claimed, &source->lines));
    release_records(gathering, source);
    return COVTAB_OK;
}
