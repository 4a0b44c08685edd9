/* The tokenizer alone, on values of any shape. */
#include "fuzz/reading.h"
#include "read/syntax/json.h"

static void note(struct json *json, struct slice text, uint64_t number)
{
    struct sink *sink = json->reader->sink;
    json_check(json, sink_keep(sink, &text));
    if (json->status == COVTAB_OK)
        json_check(json, sink_function(sink, (struct row){.name = text, .hits = number}));
}

/* A key says whether its value is read or skipped. */
static void walk(struct json *json)
{
    char first = json_peek(json);
    struct slice key;
    if (json->depth >= MOST_JSON_DEPTH) {
        json_skip(json);
    } else if (first == '{') {
        for (json_enter_object(json); json_next_member(json, &key);) {
            note(json, key, json->depth);
            (key.length % 4 == 3 ? json_skip : walk)(json);
        }
    } else if (first == '[') {
        for (json_enter_array(json); json_next_item(json);)
            walk(json);
    } else if (first == '"') {
        note(json, json_text(json), 0);
    } else if (!json_take_null(json)) {
        note(json, SLICE("word"),
             is_letter(first) ? json_flag(json)
             : first == '-'   ? (uint64_t)json_signed_line(json)
                              : json_count(json));
    }
}

static covtab_status read_anything(struct reader *reader, struct slice *text)
{
    TRY(sink_source(reader->sink, SLICE("")));
    covtab_status status = json_read(reader, *text, "", walk);
    TRY(sink_end_source(reader->sink));
    return status;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const struct format format = {
        .framing = FRAMING_STREAM, .state_size = 1, .read = read_anything};
    fuzz_pieces(&format, (struct slice){(const char *)data, size});
    return 0;
}
