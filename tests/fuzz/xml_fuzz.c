/* The tokenizer alone, on elements of any name. */
#include "fuzz/reading.h"
#include "read/syntax/xml.h"

static covtab_status note_element(struct xml *xml, struct buffer *text)
{
    struct sink *sink = xml->reader->sink;
    text->length = 0;
    buffer_append(text, xml->name);
    for (size_t i = 0; i < xml->attribute_count; i++) {
        buffer_append(text, xml->attributes[i].name);
        xml_append_value(text, xml->attributes[i].value);
    }
    if (xml_is(xml, SLICE("source")))
        TRY(xml_append_text(xml, text));
    struct row row = {.name = buffer_slice(text), .hits = xml->level};
    TRY(sink_keep(sink, &row.name));
    return sink_function(sink, row);
}

static covtab_status read_anything(struct reader *reader, struct slice *text)
{
    struct xml *xml = reader->state;
    struct buffer scratch = {.allocator = reader->sink->runtime->allocator};
    TRY(sink_source(reader->sink, SLICE("")));
    xml_start(xml, reader, *text, "");
    while (xml_next_within(xml, 0) && note_element(xml, &scratch) == COVTAB_OK)
        continue;
    buffer_release(&scratch);
    TRY(sink_end_source(reader->sink));
    return xml->status;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const struct format format = {
        .framing = FRAMING_STREAM, .state_size = sizeof(struct xml), .read = read_anything};
    fuzz_pieces(&format, (struct slice){(const char *)data, size});
    return 0;
}
