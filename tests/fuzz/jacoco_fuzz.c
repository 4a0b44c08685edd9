#include "fuzz/reading.h"

FUZZ_FORMAT(jacoco_format)
