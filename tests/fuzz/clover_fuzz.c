#include "fuzz/reading.h"

FUZZ_FORMAT(clover_format)
