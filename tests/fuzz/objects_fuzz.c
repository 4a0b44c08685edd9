/* An input is notes or data. Its other half is the fixture that has the same stamp. */
#include "fuzz/reading.h"
#include "read/gcov/records.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_HALVES = 128, LARGEST_HALF = 1 << 15 };

static struct half {
    char bytes[LARGEST_HALF];
    size_t length;
    struct header header;
} halves[MOST_HALVES];
static size_t half_count;

/* Data of the last name are not beside their notes, and have to be paired. */
static const char *const names[] = {"a.gcno", "a.gcda", "#build#a.gcda"};
static char scratch[256];

static int keep_half(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)place;
    FILE *file = type == FTW_F && half_count < MOST_HALVES ? fopen(path, "rb") : NULL;
    if (!file)
        return 0;
    struct half *half = &halves[half_count];
    half->length = fread(half->bytes, 1, LARGEST_HALF, file);
    half->header = header_read((struct slice){half->bytes, half->length});
    half_count += half->header.role != NEITHER;
    return fclose(file);
}

static const char *path_of(const char *name)
{
    static char path[2 * sizeof scratch];
    snprintf(path, sizeof path, "%s/%s", scratch, name);
    return path;
}

static void remove_files(void)
{
    for (size_t i = 0; i < COUNT_OF(names); i++)
        unlink(path_of(names[i]));
}

static void remove_scratch(void)
{
    rmdir(scratch);
}

static void prepare(void)
{
    const char *temporary = getenv("TMPDIR");
    snprintf(scratch, sizeof scratch, "%s/covtab-fuzz-XXXXXX", temporary ? temporary : "/tmp");
    if (!mkdtemp(scratch) || nftw(FIXTURES "/reports/objects", keep_half, 16, FTW_PHYS) != 0)
        abort();
    atexit(remove_scratch);
}

static void write_half(bool is_data, bool is_stray, struct slice bytes)
{
    FILE *file = fopen(path_of(names[is_data ? 1 + is_stray : 0]), "wb");
    if (!file || fwrite(bytes.bytes, 1, bytes.length, file) != bytes.length || fclose(file) != 0)
        abort();
}

static int discard(void *context, const char *bytes, size_t length)
{
    (void)context, (void)bytes, (void)length;
    return 0;
}

/* The paths in the notes may be any, so no source is looked for. */
static void read_scratch(void)
{
    const char *const inputs[] = {scratch};
    covtab_load_options options = {
        .inputs = {inputs, 1}, .markers = COVTAB_MARKERS_NONE, .exact_paths = true};
    covtab_output output = {.writer = {discard, NULL}, .format = COVTAB_FORMAT_LCOV};
    covtab_coverage *coverage;
    covtab_status status = covtab_load(&(covtab_environment){.threads = 1}, &options, &coverage);
    if (status == COVTAB_OK ? covtab_write_merge(coverage, &(covtab_merge_options){0}, &output)
                            : status != COVTAB_ERROR_INPUT)
        abort();
    covtab_free(coverage);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct slice bytes = {(const char *)data, size};
    struct header header = header_read(bytes);
    bool is_data = header.role == DATA, is_stray = size % 3 == 0;
    if (!scratch[0])
        prepare();
    write_half(is_data, is_stray, bytes);
    for (const struct half *half = halves; half < halves + half_count; half++) {
        if (half->header.stamp == header.stamp && half->header.role == (is_data ? NOTES : DATA))
            write_half(!is_data, is_stray, (struct slice){half->bytes, half->length});
    }
    read_scratch();
    remove_files();
    return 0;
}
