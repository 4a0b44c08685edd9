/* The first pass over the notes. It finds the functions, and checks every count that will size an
 * allocation against the bytes that are there. */
#include "read/gcov/object.h"

#define RUN_GCOV "or run that compiler's `gcov -b -c`, and give covtab the .gcov files"

/* Real objects need less than one step for each byte. */
enum { FREE_STEPS = 1 << 26, STEPS_PER_BYTE = 16 };

struct object object_start(struct reader *reader)
{
    const struct runtime *runtime = reader->sink->runtime;
    return (struct object){.reader = reader,
                           .allocator = runtime->allocator,
                           .files = dictionary_start(runtime),
                           .spellings = dictionary_start(runtime),
                           .path.allocator = runtime->allocator};
}

void object_release(struct object *object)
{
    memory_release(object->allocator, object->functions.items);
    memory_release(object->allocator, object->counters);
    index_release(object->allocator, &object->by_signature);
    dictionary_release(&object->files);
    dictionary_release(&object->spellings);
    buffer_release(&object->path);
}

static covtab_status refuse_version(const struct object *object)
{
    return reader_error(object->reader,
                        "the notes are from gcc %u.%u, and covtab reads those of gcc %d to %d and "
                        "of clang; use %s, " RUN_GCOV,
                        object->header.major, object->header.minor, OLDEST_GCC, NEWEST_GCC,
                        object->header.major > NEWEST_GCC ? "a newer covtab" : "a newer compiler");
}

/* A newer version is read for as long as its records fit. */
static covtab_status refuse(const struct object *object, const char *damage)
{
    if (object->header.major > NEWEST_GCC)
        return refuse_version(object);
    return reader_error(object->reader, "the notes are %s; fetch them or compile the source again",
                        damage);
}

covtab_status object_is_garbled(const struct object *object)
{
    return refuse(object, "garbled");
}

covtab_status object_is_tangled(const struct object *object)
{
    return reader_error(object->reader,
                        "a line has too many loops or branches to count; compile that source "
                        "without --coverage, and delete its .gcno and .gcda");
}

covtab_status object_find_new_file(struct object *object, struct slice spelling)
{
    struct dictionary_entry *known = dictionary_add(&object->spellings, spelling);
    TRY(memory_status(known));
    if (known->value == 0) {
        TRY(object_spend(object, object->header.folder.length));
        gcov_source_path(&object->path, object->header.folder, slice_cut(spelling, '\0').before);
        TRY(buffer_status(&object->path));
        if (slice_trim(buffer_slice(&object->path)).length == 0)
            return object_is_garbled(object);
        struct dictionary_entry *file = dictionary_add(&object->files, buffer_slice(&object->path));
        TRY(memory_status(file));
        known->value = (uint64_t)dictionary_number(&object->files, file) + 1;
    }
    object->last_spelling = spelling;
    object->last_file = (uint32_t)known->value - 1;
    return COVTAB_OK;
}

/* signature symbol [artificial] file line [column end_line [end_column]] */
static covtab_status read_declaration(struct object *object, struct cursor body,
                                      struct outline *function)
{
    unsigned major = object->header.major;
    function->signature = cursor_signature(&body);
    if (object->functions.count == 0)
        object->is_clang = function->signature.graph_checksum == object->header.stamp;
    if (major < OLDEST_GCC && !object->is_clang)
        return refuse_version(object);
    function->symbol = slice_trim(cursor_string(&body));
    function->is_artificial = major >= 8 && cursor_word(&body) != 0 && !object->is_clang;
    struct slice spelling = cursor_stored_string(&body);
    function->line = function->end_line = cursor_word(&body);
    if (major >= 8) {
        cursor_word(&body);
        function->end_line = cursor_word(&body);
    }
    if (major >= 9)
        cursor_word(&body);
    if (body.overrun || body.left > 0 || function->symbol.length == 0 ||
        function->line > LARGEST_LINE || function->end_line > LARGEST_LINE)
        return object_is_garbled(object);
    return object_find_file(object, spelling, &function->file);
}

static inline void count_arcs(struct outline *function, struct cursor body)
{
    uint32_t arcs = 0, counters = 0;
    for (cursor_word(&body); body.left > 0; arcs++) {
        cursor_word(&body);
        counters += !(cursor_word(&body) & ON_TREE);
    }
    function->arc_count += arcs;
    function->counter_count += counters;
}

/* Takes the records up to the next function. Those of the graph and of the lines hardly overlap. */
static covtab_status measure_graph(const struct object *object, struct slice *rest,
                                   struct outline *function)
{
    struct cursor records = object_cursor(object, *rest);
    const char *start = records.at, *graph_end = start, *end = start;
    uint32_t blocks_with_arcs = 0;
    bool has_lines = false, has_bodies = true;
    for (struct record record; record_take(&records, &record) && record.tag != TAG_FUNCTION;) {
        struct cursor body = cursor_over(&records, record.body);
        end = records.at;
        has_bodies &= record.size == body.left;
        if (record.tag == TAG_LINES) {
            has_lines = true;
            continue;
        }
        if (record.tag == TAG_ARCS) {
            count_arcs(function, body);
            blocks_with_arcs++;
        } else if (record.tag == TAG_BLOCKS) {
            function->block_count =
                object->header.major >= 8 ? cursor_word(&body) : body.left / WORD_SIZE;
        } else if (record.tag == TAG_CONDITIONS) {
            function->condition_count += body.left / (2 * WORD_SIZE);
        }
        graph_end = end;
        function->lines.bytes = has_lines ? function->lines.bytes : end;
    }
    function->graph = slice_between(start, graph_end);
    function->lines = slice_between(function->lines.bytes ? function->lines.bytes : start, end);
    *rest = slice_skip(*rest, (size_t)(end - start));

    /* gcc's notes have no end mark. But it lists the arcs of every block but the exit, and then
     * at least the line on which the function starts. */
    bool is_whole = function->block_count >= 2 && blocks_with_arcs >= function->block_count - 1 &&
                    (has_lines || function->line == 0);
    if (records.overrun || (rest->length == 0 && !is_whole))
        return refuse(object, "cut short");
    if (!has_bodies || function->block_count < 2 ||
        function->block_count - 2 > (size_t)(end - start) / WORD_SIZE)
        return object_is_garbled(object);
    return COVTAB_OK;
}

static covtab_status read_functions(struct object *object, uint32_t *counter_count)
{
    struct cursor records = object->header.records;
    for (struct record record; record_take(&records, &record);) {
        if (record.tag == TAG_BLOCKS || record.tag == TAG_ARCS || record.tag == TAG_LINES)
            return object_is_garbled(object);
        if (record.tag != TAG_FUNCTION)
            continue;
        TRY(memory_status(ARRAY_RESERVE(object->allocator, object->functions, 64)));
        struct outline *function = &object->functions.items[object->functions.count];
        struct slice rest = {records.at, records.left};
        *function = (struct outline){.first_counter = *counter_count};
        TRY(read_declaration(object, object_cursor(object, record.body), function));
        TRY(measure_graph(object, &rest, function));
        records = object_cursor(object, rest);
        object->functions.count++;
        *counter_count += function->counter_count + 2 * function->condition_count;
    }
    /* clang ends its notes with an empty record. More after a zero word is a hole in the file. */
    if (records.overrun || (object->is_clang && records.left == 0))
        return refuse(object, "cut short");
    return records.left > 2 * WORD_SIZE ? object_is_garbled(object) : COVTAB_OK;
}

covtab_status object_read_notes(struct object *object, struct slice bytes)
{
    object->header = header_read(bytes);
    object->steps_left = FREE_STEPS + (uint64_t)STEPS_PER_BYTE * bytes.length;
    if (object->header.records.overrun)
        return refuse(object, "cut short");
    if (object->header.role != NOTES || object->header.major == 0)
        return object_is_garbled(object);
    uint32_t counter_count = 0;
    TRY(read_functions(object, &counter_count));
    object->counters = memory_allocate_zeroed(object->allocator, counter_count, sizeof(uint64_t));
    return memory_status(object->counters);
}
