/* What the fuzz targets of the readers share. */
#ifndef COVTAB_TESTS_FUZZ_READING_H
#define COVTAB_TESTS_FUZZ_READING_H

#include "read/formats.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Aborts unless the format reads the text the same whole and in pieces. */
void fuzz_pieces(const struct format *format, struct slice text);

/* The same, and unless whatever the library makes of the text can be written in every format, and
 * reads back as itself. */
void fuzz_reading(const struct format *format, struct slice text);

/* The whole fuzz target of a format. */
#define FUZZ_FORMAT(name)                                                \
    extern const struct format name;                                     \
    int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)         \
    {                                                                    \
        fuzz_reading(&(name), (struct slice){(const char *)data, size}); \
        return 0;                                                        \
    }

#endif
