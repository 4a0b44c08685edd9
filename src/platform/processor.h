/* What this processor can do beyond its architecture's least. */
#ifndef COVTAB_PLATFORM_PROCESSOR_H
#define COVTAB_PLATFORM_PROCESSOR_H

#include <stdbool.h>

/* AVX2 and BMI1. */
bool processor_has_wide_vectors(void);

#endif
