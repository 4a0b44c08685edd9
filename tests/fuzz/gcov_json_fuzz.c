#include "fuzz/reading.h"

FUZZ_FORMAT(gcov_json_format)
