#include "cli/small_files.h"

#include <errno.h>
#include <stdio.h>

int read_file_up_to(const char *path, size_t limit, struct buffer *text)
{
    FILE *file = path ? fopen(path, "rb") : stdin;
    if (!file)
        return errno;
    while (text->length <= limit && !feof(file) && !ferror(file) && buffer_reserve(text, BUFSIZ))
        text->length += fread(text->bytes + text->length, 1, text->capacity - text->length, file);
    int error = ferror(file) ? errno : text->failed ? ENOMEM : 0;
    if (path)
        fclose(file);
    return error;
}
