/* What a command's main function needs of the system. */
#include "platform/process.h"

bool covtab_is_terminal(covtab_stream stream, unsigned *width)
{
    return descriptor_is_terminal((int)stream, width);
}

covtab_allocator covtab_prepare_process(void)
{
    return prepare_process();
}
