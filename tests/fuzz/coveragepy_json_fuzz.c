#include "fuzz/reading.h"

FUZZ_FORMAT(coveragepy_format)
