#include "fuzz/reading.h"

#include "base/hash.h"
#include "support/transcript.h"

#include <stdlib.h>

static const covtab_allocator heap = {heap_resize, NULL};

static int read_slice(void *context, char *bytes, size_t capacity, size_t *length)
{
    struct slice *text = context;
    *length = smaller(capacity, text->length);
    if (*length > 0)
        memcpy(bytes, text->bytes, *length);
    *text = slice_skip(*text, *length);
    return 0;
}

static int write_buffer(void *context, const char *bytes, size_t length)
{
    buffer_append(context, (struct slice){bytes, length});
    return 0;
}

static covtab_coverage *load(struct slice text, bool keep_symbols)
{
    static const char *const dash[] = {"-"};
    covtab_load_options options = {.inputs = {dash, 1},
                                   .standard_input = {read_slice, &text},
                                   .exact_paths = true,
                                   .keep_symbols = keep_symbols};
    covtab_coverage *coverage;
    covtab_load(&(covtab_environment){.threads = 1}, &options, &coverage);
    return coverage;
}

static struct buffer merged(covtab_coverage *coverage, covtab_format format)
{
    struct buffer out = {.allocator = &heap};
    covtab_output output = {.writer = {write_buffer, &out}, .format = format, .width = 60};
    if (!coverage)
        abort();
    covtab_status status = covtab_write_merge(coverage, &(covtab_merge_options){0}, &output);
    /* Cobertura cannot say that some lines are unknown, so it may be refused. */
    if (status != COVTAB_OK && (format != COVTAB_FORMAT_COBERTURA || out.length > 0))
        abort();
    return out;
}

static void expect_equal(struct buffer a, struct buffer b)
{
    if (!slice_equal(buffer_slice(&a), buffer_slice(&b)))
        abort();
    buffer_release(&a);
    buffer_release(&b);
}

void fuzz_pieces(const struct format *format, struct slice text)
{
    const struct runtime runtime = {.allocator = &heap, .seed = HASH_ODD, .threads = 1};
    expect_equal(transcribe(&runtime, format, text, SIZE_MAX),
                 transcribe(&runtime, format, text, 1 + text.length % 251));
}

void fuzz_reading(const struct format *format, struct slice text)
{
    fuzz_pieces(format, text);

    /* A garbled symbol may demangle to what looks like another, so only symbols read back. */
    bool keep_symbols = text.length % 2;
    covtab_coverage *coverage =
        slice_starts_with(text, SLICE("\x1f\x8b")) ? NULL : load(text, keep_symbols);
    for (covtab_format written = COVTAB_FORMAT_TSV; coverage && written <= COVTAB_FORMAT_HTML;
         written++) {
        struct buffer out = merged(coverage, written);
        if (keep_symbols && (written == COVTAB_FORMAT_TSV || written == COVTAB_FORMAT_CSV ||
                             written == COVTAB_FORMAT_LCOV)) {
            covtab_coverage *again = load(buffer_slice(&out), true);
            expect_equal(out, merged(again, written));
            covtab_free(again);
        } else {
            buffer_release(&out);
        }
    }
    covtab_free(coverage);
}
