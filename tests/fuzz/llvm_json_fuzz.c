#include "fuzz/reading.h"

extern const struct format llvm_json_format;

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_reading(&llvm_json_format, (struct slice){(const char *)data, size});
    return 0;
}
