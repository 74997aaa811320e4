#pragma once

#include <uv.h>

// Swift imports SOCK_STREAM as an enum from Glibc and as an integer from Darwin.
static const int WEFT_SOCK_STREAM = SOCK_STREAM;

// S_ISREG is a macro, which Swift cannot import.
static inline int weft_is_regular_file(uv_stat_t status) { return S_ISREG(status.st_mode); }
