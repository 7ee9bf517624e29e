/* What the libFuzzer targets share. */
#ifndef SLOSH_TESTS_FUZZ_H
#define SLOSH_TESTS_FUZZ_H

#include "slosh/base/error.h"

#include <stdint.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void require(bool condition)
{
    if (!condition)
        abort();
}

/* An error must be one line with no control characters, and have the status for bad input. */
static inline void require_clean_error(const Error *error)
{
    require(error->status == STATUS_BAD_INPUT && error->text[0]);
    for (const uint8_t *next = (const uint8_t *)error->text; *next; next++)
        require(*next >= ' ' && *next != 0x7f && (*next != 0xc2 || next[1] >= 0xa0));
}

#endif
