/* Adds the counters of a run to the functions that the notes outline. */
#include "read/gcov/object.h"

#define RUN_AGAIN "; delete the file, and run the tests again"

const struct notice empty_data = {COVTAB_WARNING, 3, "had empty data"};

static covtab_status refuse(const struct object *object, const struct part *part,
                            const char *problem)
{
    if (object->header.major > NEWEST_GCC)
        return object_is_garbled(object);
    return reader_error(object->reader, "%s: %s", part->path, problem);
}

static inline bool has_signature(const void *functions, uint32_t item, const void *sought)
{
    const struct signature *a = &((const struct outline *)functions)[item].signature, *b = sought;
    return a->ident == b->ident && a->line_checksum == b->line_checksum &&
           a->graph_checksum == b->graph_checksum;
}

static inline uint32_t *slot_for(const struct object *object, const struct signature *signature)
{
    return index_slot(&object->by_signature,
                      (uint32_t)signature_hash(object->files.seed, signature), has_signature,
                      object->functions.items, signature);
}

static covtab_status index_functions(struct object *object)
{
    TRY(memory_status(
        index_reset(object->allocator, &object->by_signature, object->functions.count)));
    for (uint32_t i = 0; i < object->functions.count; i++)
        *slot_for(object, &object->functions.items[i].signature) = i + 1;
    return COVTAB_OK;
}

/* Returns false if the notes have another number of counters. */
static bool add_counters(struct object *object, const struct outline *function,
                         const struct record *record, struct cursor body)
{
    uint64_t *counter = object->counters + function->first_counter;
    if (record->tag == TAG_ARC_COUNTERS) {
        if (record->size != (uint64_t)function->counter_count * COUNTER_SIZE)
            return false;
        while (body.left > 0)
            *counter++ += cursor_counter(&body);
    } else if (record->tag == TAG_CONDITION_COUNTERS && object->header.major >= 14) {
        if (record->size != (uint64_t)function->condition_count * 2 * COUNTER_SIZE)
            return false;
        for (counter += function->counter_count; body.left > 0;)
            *counter++ |= cursor_counter(&body);
    }
    return true;
}

static covtab_status read_records(struct object *object, const struct part *part,
                                  struct cursor records)
{
    const struct outline *function = NULL;
    bool fits = true, lacks_counters = false;
    for (struct record record; fits && record_take(&records, &record);) {
        struct cursor body = cursor_over(&records, record.body);
        if (record.tag != TAG_FUNCTION) {
            fits = !function || add_counters(object, function, &record, body);
            lacks_counters &= record.tag != TAG_ARC_COUNTERS;
            continue;
        }
        if (lacks_counters)
            break;
        function = NULL;
        if (record.size == 0)
            continue;
        struct signature signature = cursor_signature(&body);
        uint32_t found = *slot_for(object, &signature);
        fits = found > 0;
        function = fits ? &object->functions.items[found - 1] : NULL;
        lacks_counters = fits && function->counter_count > 0;
    }
    if (!fits)
        return refuse(object, part, "unless a file is cut short or garbled, " STALE_PROBLEM);
    if (records.overrun || records.left == 0)
        return refuse(object, part, "the data are cut short" RUN_AGAIN);
    /* A zero word before the end is a hole in the file, which would hide the counters after it. */
    if (lacks_counters || records.left > 2 * WORD_SIZE)
        return refuse(object, part, "the data are garbled" RUN_AGAIN);
    return COVTAB_OK;
}

covtab_status object_add_data(struct object *object, const struct part *part)
{
    if (part->bytes.length == 0)
        return sink_warn(object->reader->sink, &empty_data, 0, "%s: " EMPTY_DATA_PROBLEM,
                         part->path);
    struct header header = header_read(part->bytes);
    if (header.records.overrun)
        return refuse(object, part, "the data are cut short" RUN_AGAIN);
    if (header.role != DATA)
        return refuse(object, part, "the data are garbled" RUN_AGAIN);
    if (header.stamp != object->header.stamp || header.major != object->header.major)
        return reader_error(object->reader, "%s: " STALE_PROBLEM, part->path);
    if (!object->has_data)
        TRY(index_functions(object));
    object->has_data = true;
    return read_records(object, part, header.records);
}
