#include "api/delivery.h"

#include "platform/child.h"
#include "platform/process.h"

#include <errno.h>
#include <stdio.h>

covtab_status delivery_open(struct delivery *delivery, const struct runtime *runtime,
                            const covtab_output *options)
{
    struct printer *printer = &delivery->printer;
    *delivery = (struct delivery){0};
    *printer = (struct printer){.runtime = runtime,
                                .options = options,
                                .writer = options->writer,
                                .text.allocator = runtime->allocator,
                                .printable.allocator = runtime->allocator};
    if (printer->writer.write)
        return COVTAB_OK;
    printer->error = destination_open(&delivery->destination, options->path, runtime->allocator);
    printer->writer = destination_writer(&delivery->destination);
    printer->escapes_controls = delivery->destination.terminal;
    if (printer->error)
        return COVTAB_ERROR_OUTPUT;
    bool packs = options->path && slice_ends_with(slice_from(options->path), SLICE(".gz"));
    int error = packs ? destination_pack(&delivery->destination) : 0;
    if (error)
        runtime_say(runtime, COVTAB_ERROR,
                    "cannot start gzip to pack %s: %s; install gzip, or drop the .gz",
                    options->path, error_text(error).text);
    return error ? COVTAB_ERROR_OUTPUT : COVTAB_OK;
}

covtab_status delivery_close(struct delivery *delivery, covtab_status status)
{
    struct printer *printer = &delivery->printer;
    if (status == COVTAB_OK)
        status = printer_flush(printer);
    int closing_error = printer->options->writer.write
                            ? 0
                            : destination_close(&delivery->destination, status == COVTAB_OK);
    int error = status == COVTAB_OK ? closing_error : printer->error;
    printer_release(printer);
    if (error == 0)
        return status;
    if (error == EPIPE) /* the reader has all that it wants */
        return COVTAB_OK;

    char text[MESSAGE_SIZE];
    snprintf(
        text, sizeof text,
        "cannot write the report: %s; check the path, its permissions and the space on the disk",
        error == CHILD_FAILED ? "gzip failed" : error_text(error).text);
    runtime_tell(printer->runtime,
                 (covtab_diagnostic){COVTAB_ERROR, printer->options->path, 0, text});
    return COVTAB_ERROR_OUTPUT;
}
