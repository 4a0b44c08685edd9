/* What a covtab_coverage is. */
#ifndef COVTAB_API_COVERAGE_H
#define COVTAB_API_COVERAGE_H

#include "api/session.h"

struct covtab_coverage {
    struct session session;
    struct checkout *checkout;
    struct model model;
};

#endif
