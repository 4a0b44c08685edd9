/* An output on its way to a file, standard output, or the caller's writer. */
#ifndef COVTAB_API_DELIVERY_H
#define COVTAB_API_DELIVERY_H

#include "platform/destination.h"
#include "report/printer.h"

/* It must not move once open. */
struct delivery {
    struct printer printer;
    struct destination destination;
};

/* Close it in either case. */
covtab_status delivery_open(struct delivery *delivery, const struct runtime *runtime,
                            const covtab_output *options);

/* Takes the status so far. Keeps the report only if that is COVTAB_OK, and describes a failure. */
covtab_status delivery_close(struct delivery *delivery, covtab_status status);

#endif
