#include "fuzz/reading.h"

FUZZ_FORMAT(gcov_text_format)
