#include "support/testing.h"

#include "platform/threads.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

const covtab_allocator heap = {heap_resize, NULL};
static covtab_status run_job(void *context, const struct job *job, unsigned threads)
{
    (void)context;
    return run_in_parallel(job, threads);
}

const struct runtime test_runtime = {.allocator = &heap,
                                     .seed = HASH_ODD * 3,
                                     .other_seed = HASH_ODD * 5,
                                     .threads = 4,
                                     .parallel = run_job};

static char scratch[256];

void expect_text(const char *about, struct slice actual, struct slice expected)
{
    if (!slice_equal(actual, expected))
        fail_msg("%s: got\n%.*s\nbut expected\n%.*s", about, SLICE_ARGS(slice_head(actual, 4000)),
                 SLICE_ARGS(slice_head(expected, 4000)));
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

static void remove_scratch_folder(void)
{
    nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

void enter_scratch_folder(void)
{
    if (scratch[0])
        remove_scratch_folder();
    else
        atexit(remove_scratch_folder);
    const char *temporary = getenv("TMPDIR");
    snprintf(scratch, sizeof scratch, "%s/covtab-test-XXXXXX", temporary ? temporary : "/tmp");
    assert_non_null(mkdtemp(scratch));
    assert_int_equal(chdir(scratch), 0);
}

void write_file(const char *path, struct slice text)
{
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));) {
        char folder[256];
        snprintf(folder, sizeof folder, "%.*s", (int)(slash - path), path);
        mkdir(folder, 0700);
    }
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(text.length ? fwrite(text.bytes, 1, text.length, file) : 0, text.length);
    assert_int_equal(fclose(file), 0);
}

struct buffer read_file(const char *path)
{
    struct buffer text = {.allocator = &heap};
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    while (!feof(file) && !ferror(file) && buffer_reserve(&text, BUFSIZ))
        text.length += fread(text.bytes + text.length, 1, BUFSIZ, file);
    fclose(file);
    return text;
}
