#include "fuzz/reading.h"

FUZZ_FORMAT(go_format)
