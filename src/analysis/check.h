/* The gates of `covtab check`. None passes on what was not measured. */
#ifndef COVTAB_ANALYSIS_CHECK_H
#define COVTAB_ANALYSIS_CHECK_H

#include "analysis/sheet.h"

/* `with_notes` has each failed gate explained in a note. */
covtab_status check_sheet(struct sheet *sheet, const covtab_check_options *options,
                          bool with_notes);

#endif
