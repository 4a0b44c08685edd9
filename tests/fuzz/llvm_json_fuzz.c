#include "fuzz/reading.h"

FUZZ_FORMAT(llvm_json_format)
