#include "fuzz/reading.h"

extern const struct format go_format;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_reading(&go_format, (struct slice){(const char *)data, size});
    return 0;
}
