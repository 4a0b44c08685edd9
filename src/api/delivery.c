#include "api/delivery.h"

#include "platform/process.h"

#include <errno.h>
#include <stdio.h>

covtab_status delivery_open(struct delivery *delivery, const struct runtime *runtime,
                            const covtab_output *options)
{
    struct output *output = &delivery->output;
    *delivery = (struct delivery){0};
    *output = (struct output){.runtime = runtime,
                              .options = options,
                              .writer = options->writer,
                              .text.allocator = runtime->allocator,
                              .printable.allocator = runtime->allocator};
    if (output->writer.write)
        return COVTAB_OK;
    output->error = destination_open(&delivery->destination, options->path, runtime->allocator);
    output->writer = destination_writer(&delivery->destination);
    output->escapes_controls = delivery->destination.terminal;
    return output->error ? COVTAB_ERROR_OUTPUT : COVTAB_OK;
}

covtab_status delivery_close(struct delivery *delivery, covtab_status status)
{
    struct output *output = &delivery->output;
    if (status == COVTAB_OK)
        status = output_flush(output);
    int closing_error = output->options->writer.write
                            ? 0
                            : destination_close(&delivery->destination, status == COVTAB_OK);
    int error = status == COVTAB_OK ? closing_error : output->error;
    output_release(output);
    if (error == 0)
        return status;
    if (error == EPIPE) /* the reader has all that it wants */
        return COVTAB_OK;

    char text[MESSAGE_SIZE];
    snprintf(
        text, sizeof text,
        "cannot write the report: %s; check the path, its permissions and the space on the disk",
        error_text(error).text);
    runtime_tell(output->runtime,
                 (covtab_diagnostic){COVTAB_ERROR, output->options->path, 0, text});
    return COVTAB_ERROR_OUTPUT;
}
