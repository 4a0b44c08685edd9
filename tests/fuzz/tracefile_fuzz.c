#include "fuzz/reading.h"

FUZZ_FORMAT(lcov_format)
