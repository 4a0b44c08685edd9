/* covtab_demangle: the demangler between a reader and an output. */
#include "names/demangle/demangle.h"
#include "api/delivery.h"
#include "api/session.h"
#include "platform/files.h"
#include "platform/process.h"

enum { BLOCK_SIZE = 128 * 1024 };

static covtab_status demangle_symbols(struct demangler *demangler, covtab_strings symbols,
                                      struct printer *printer)
{
    for (size_t i = 0; i < symbols.count; i++) {
        struct demangled result;
        TRY(demangle(demangler, slice_from(symbols.items[i]), DEMANGLE_IN_FULL, &result));
        buffer_append(&printer->text, result.text);
        buffer_append_byte(&printer->text, '\n');
    }
    return COVTAB_OK;
}

/* A signal that the output holds back ends the wait, and is that output's failure. */
static int read_standard_input(void *context, char *bytes, size_t capacity, size_t *length)
{
    struct delivery *delivery = context;
    delivery->printer.error = destination_await_input(&delivery->destination);
    if (delivery->printer.error)
        return delivery->printer.error;
    struct file file;
    file_open(&file, NULL, FILE_UNKNOWN);
    return file_reader(&file).read(&file, bytes, capacity, length);
}

/* Whatever has come is written at once, so that the filter keeps up with a slow program. */
static covtab_status demangle_stream(struct demangler *demangler, covtab_reader reader,
                                     struct buffer *block, struct printer *printer)
{
    for (size_t got = 1; got > 0;) {
        TRY(memory_status(buffer_reserve(block, BLOCK_SIZE)));
        int error = reader.read(reader.context, block->bytes + block->length, BLOCK_SIZE, &got);
        if (printer->error)
            return COVTAB_ERROR_OUTPUT;
        if (error) {
            runtime_say(printer->runtime, COVTAB_ERROR, "cannot read the text: %s",
                        error_text(error).text);
            return COVTAB_ERROR_INPUT;
        }
        struct slice text = {block->bytes, block->length + got};
        TRY(demangle_text(demangler, &text, got == 0, &printer->text));
        TRY(printer_flush(printer));
        if (text.length > 0)
            memmove(block->bytes, text.bytes, text.length);
        block->length = text.length;
    }
    return COVTAB_OK;
}

static covtab_status demangle_to(const struct runtime *runtime, covtab_strings symbols,
                                 covtab_reader text, const covtab_output *output)
{
    struct demangler *demangler = demangler_create(runtime->allocator);
    TRY(memory_status(demangler));

    struct buffer block = {.allocator = runtime->allocator};
    struct delivery delivery;
    if (!text.read)
        text = (covtab_reader){read_standard_input, &delivery};
    covtab_status status = delivery_open(&delivery, runtime, output);
    if (status == COVTAB_OK)
        status = symbols.count > 0 ? demangle_symbols(demangler, symbols, &delivery.printer)
                                   : demangle_stream(demangler, text, &block, &delivery.printer);
    buffer_release(&block);
    demangler_destroy(demangler);
    return delivery_close(&delivery, status);
}

covtab_status covtab_demangle(const covtab_environment *environment, covtab_strings symbols,
                              covtab_reader text, const covtab_output *output)
{
    struct session session;
    session_start(&session, environment);
    covtab_status status =
        session_conclude(&session, demangle_to(&session.runtime, symbols, text, output));
    session_stop(&session);
    return status;
}
