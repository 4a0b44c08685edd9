#include "report/printer.h"

#include "base/search.h"
#include "base/text.h"

enum { RECORDS_PER_TASK = 2048 };

static covtab_status put(struct printer *printer, struct buffer *text)
{
    TRY(buffer_status(text));
    struct slice bytes = buffer_slice(text);
    text->length = 0;
    if (printer->escapes_controls) {
        printer->printable.length = 0;
        text_append_printable(&printer->printable, bytes, SLICE("\t\n\r"));
        TRY(buffer_status(&printer->printable));
        bytes = buffer_slice(&printer->printable);
    }
    if (bytes.length > 0)
        printer->error = printer->writer.write(printer->writer.context, bytes.bytes, bytes.length);
    return printer->error ? COVTAB_ERROR_OUTPUT : COVTAB_OK;
}

covtab_status printer_flush(struct printer *printer)
{
    return put(printer, &printer->text);
}

void printer_release(struct printer *printer)
{
    buffer_release(&printer->text);
    buffer_release(&printer->printable);
}

struct worker_text {
    struct buffer text;
    char apart[128]; /* from the next thread's, which changes as often */
};

struct printing {
    struct printer *printer;
    const struct segments *segments;
    const size_t *ends; /* of the segments, counting the records of all */
    struct worker_text *texts;
};

static bool ends_by(const void *ends, size_t segment, const void *record)
{
    return ((const size_t *)ends)[segment] <= *(const size_t *)record;
}

static covtab_status format_task(void *context, size_t task, unsigned worker)
{
    const struct printing *printing = context;
    const struct segments *segments = printing->segments;
    const size_t *ends = printing->ends;
    size_t at = task * RECORDS_PER_TASK,
           stop = smaller(at + RECORDS_PER_TASK, ends[segments->count - 1]);
    size_t segment = search_first(segments->count, ends_by, ends, &at);
    for (; at < stop; segment++) {
        size_t first = segment ? ends[segment - 1] : 0, end = smaller(ends[segment], stop);
        if (at < end)
            segments->write(segments->context, &printing->texts[worker].text, segment, at - first,
                            end - first);
        at = end;
    }
    return COVTAB_OK;
}

static covtab_status write_task(void *context, size_t task, unsigned worker)
{
    (void)task;
    const struct printing *printing = context;
    return put(printing->printer, &printing->texts[worker].text);
}

static covtab_status print(struct printing *printing, size_t records)
{
    const struct runtime *runtime = printing->printer->runtime;
    TRY(printer_flush(printing->printer));
    printing->texts =
        memory_allocate(runtime->allocator, runtime->threads, sizeof *printing->texts);
    TRY(memory_status(printing->texts));
    for (size_t i = 0; i < runtime->threads; i++)
        printing->texts[i].text = (struct buffer){.allocator = runtime->allocator};
    struct job job = {(records + RECORDS_PER_TASK - 1) / RECORDS_PER_TASK, format_task, write_task,
                      printing};
    covtab_status status = runtime_run(runtime, job);
    for (size_t i = 0; i < runtime->threads; i++)
        buffer_release(&printing->texts[i].text);
    memory_release(runtime->allocator, printing->texts);
    return status;
}

covtab_status printer_segments(struct printer *printer, const struct segments *segments)
{
    size_t *ends = memory_allocate(printer->runtime->allocator, segments->count, sizeof *ends),
           records = 0;
    TRY(memory_status(ends));
    for (size_t i = 0; i < segments->count; i++)
        ends[i] = records += segments->size(segments->context, i);
    covtab_status status = print(&(struct printing){printer, segments, ends, NULL}, records);
    memory_release(printer->runtime->allocator, ends);
    return status;
}

struct sheet_rows {
    const struct sheet *sheet;
    row_writer *write;
    const void *context;
};

static void append_rows(const void *context, struct buffer *out, size_t segment, size_t start,
                        size_t end)
{
    (void)segment;
    const struct sheet_rows *rows = context;
    for (size_t index = start; index < end; index++) {
        struct sheet_row row;
        rows->sheet->fill(rows->sheet, index, &row);
        rows->write(rows->context, out, index, &row);
    }
}

covtab_status printer_rows(struct printer *printer, const struct sheet *sheet, size_t count,
                           row_writer *write, const void *context)
{
    struct segments one = {
        .count = 1, .write = append_rows, .context = &(struct sheet_rows){sheet, write, context}};
    return print(&(struct printing){printer, &one, &count, NULL}, count);
}
