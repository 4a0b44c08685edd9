#include "fuzz/reading.h"

FUZZ_FORMAT(page_format)
