#include "fuzz/reading.h"

FUZZ_FORMAT(istanbul_format)
