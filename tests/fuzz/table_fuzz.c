#include "fuzz/reading.h"

FUZZ_FORMAT(table_format)
