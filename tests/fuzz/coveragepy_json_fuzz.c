#include "fuzz/reading.h"

extern const struct format coveragepy_format;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_reading(&coveragepy_format, (struct slice){(const char *)data, size});
    return 0;
}
