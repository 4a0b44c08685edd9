/* Whatever a patch holds, it is refused with one message, or gives files with lines in order. */
#include "checkout/patch.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const char *bytes, size_t length);

static void count_message(void *count, const covtab_diagnostic *diagnostic)
{
    (void)diagnostic;
    ++*(size_t *)count;
}

static uint64_t count_lines(struct line_ranges ranges)
{
    uint64_t lines = 0, first_free = 1;
    for (size_t i = 0; i < ranges.count; i++) {
        struct line_range range = ranges.items[i];
        if (range.first < first_free || range.last < range.first || range.last > LARGEST_LINE)
            abort();
        lines += range.last - range.first + 1;
        first_free = (uint64_t)range.last + 2;
    }
    return lines;
}

/* A byte above 127 stands for a part of a header, which chance would rarely spell. */
static void spell_headers(struct buffer *text, struct slice input)
{
    static const char *const parts[] = {"diff --git ",
                                        "a/x.c b/x.c\n",
                                        "--- a/x.c\n+++ b/x.c\n",
                                        "--- /dev/null\n+++ ",
                                        "@@ -1 +1,2 @@\n",
                                        "@@ -0,0 +7 @@\n+",
                                        "index 0000..e69d ",
                                        "new file mode ",
                                        "deleted file mode ",
                                        "similarity index ",
                                        "rename from ",
                                        "rename to ",
                                        "copy from ",
                                        "Binary files ",
                                        " differ\n",
                                        "Only in ",
                                        "\"\\303"};
    for (size_t i = 0; i < input.length; i++) {
        size_t byte = (unsigned char)input.bytes[i];
        if (byte >= 128 && byte - 128 < COUNT_OF(parts))
            buffer_append_string(text, parts[byte - 128]);
        else
            buffer_append_byte(text, input.bytes[i]);
    }
}

int LLVMFuzzerTestOneInput(const char *bytes, size_t length)
{
    const covtab_allocator heap = {heap_resize, NULL};
    size_t messages = 0;
    const struct runtime runtime = {&heap, {count_message, NULL, &messages}, .seed = 1};
    struct arena arena = {.allocator = &heap};
    struct buffer text = {.allocator = &heap};
    struct patch patch = {&runtime, &arena, {0}};
    spell_headers(&text, (struct slice){bytes, length});
    covtab_status status = patch_parse(&patch, buffer_slice(&text), "patch");
    if (messages != (status != COVTAB_OK))
        abort();
    for (size_t i = 0; status == COVTAB_OK && i < patch.files.count; i++) {
        const struct patched_file *file = &patch.files.items[i];
        if (file->shortest == 0 || file->shortest > file->path.length ||
            count_lines(file->worded) > count_lines(file->added))
            abort();
    }
    patch_release(&patch);
    arena_release(&arena);
    buffer_release(&text);
    return 0;
}
