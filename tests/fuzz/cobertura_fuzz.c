#include "fuzz/reading.h"

FUZZ_FORMAT(cobertura_format)
