/* What a command's main function needs of the system. */
#include "platform/process.h"

bool covtab_is_terminal(covtab_stream stream, unsigned *width)
{
    return descriptor_is_terminal((int)stream, width);
}

void covtab_ignore_write_signals(void)
{
    ignore_write_signals();
}
