/* --patch: the text of a patch, from a file or a pipe. */
#include "base/text.h"
#include "checkout/patch.h"
#include "platform/decoder.h"
#include "platform/files.h"
#include "platform/process.h"

#include <stdio.h>

static const size_t largest_patch = (size_t)LARGEST_PATCH_MIB << 20;

/* PowerShell's `>` writes UTF-16. The input has ended, and the decoder takes over all its bytes. */
static int decode(covtab_reader input, struct buffer *text)
{
    struct decoder decoder = {0};
    int error = decoder_start(&decoder, input, text);
    if (!error)
        error = read_to_end(decoder_reader(&decoder), text, largest_patch);
    decoder_stop(&decoder);
    return error;
}

static int read_text(covtab_reader input, struct buffer *text)
{
    int error = read_to_end(input, text, largest_patch);
    return !error && text_is_utf16(buffer_slice(text)) ? decode(input, text) : error;
}

/* A NULL path is standard input. */
static int read_file(const char *path, struct buffer *text)
{
    struct file_facts facts = {.kind = FILE_STREAM};
    struct file file;
    int error = path ? file_examine(path, &facts) : 0;
    if (!error)
        error = file_open(&file, path, facts.kind);
    if (error)
        return error;
    error = read_text(file_reader(&file), text);
    file_close(&file);
    return error;
}

static covtab_status refuse(const struct runtime *runtime, const char *name, int error)
{
    char problem[MESSAGE_SIZE];
    if (error == ENOMEM)
        return COVTAB_ERROR_MEMORY;
    if (error == EFBIG)
        snprintf(problem, sizeof problem,
                 "the patch is larger than %d MiB; leave data and generated files out of it",
                 LARGEST_PATCH_MIB);
    else
        snprintf(problem, sizeof problem,
                 "cannot read the patch: %s; --patch takes a file that git diff wrote, and "
                 "--since a revision",
                 error_text(error).text);
    runtime_tell(runtime, (covtab_diagnostic){COVTAB_ERROR, name, 0, problem});
    return COVTAB_ERROR_INPUT;
}

covtab_status patch_read(struct patch *patch, const char *path, covtab_reader standard_input)
{
    struct buffer text = {.allocator = patch->runtime->allocator};
    bool is_piped = strcmp(path, "-") == 0;
    const char *name = is_piped ? "(standard input)" : path;
    int error = is_piped && standard_input.read ? read_text(standard_input, &text)
                                                : read_file(is_piped ? NULL : path, &text);
    covtab_status status =
        error ? refuse(patch->runtime, name, error) : patch_parse(patch, buffer_slice(&text), name);
    buffer_release(&text);
    return status;
}
