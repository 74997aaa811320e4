#pragma once

#include <sys/resource.h>
#include <uv.h>

// Swift imports SOCK_STREAM as an enum from Glibc and as an integer from Darwin.
static const int WEFT_SOCK_STREAM = SOCK_STREAM;

// The same goes for RLIMIT_NOFILE. Returns the soft limit that holds afterwards.
static inline rlim_t weft_raise_descriptor_limit(void) {
  struct rlimit limit;
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return RLIM_INFINITY;
  struct rlimit raised = {limit.rlim_max, limit.rlim_max};
  // macOS reports no hard limit, and then refuses more than it has.
  if (raised.rlim_cur == RLIM_INFINITY) raised.rlim_cur = 1 << 20;
  for (; raised.rlim_cur > limit.rlim_cur; raised.rlim_cur /= 2) {
    if (setrlimit(RLIMIT_NOFILE, &raised) == 0) return raised.rlim_cur;
  }
  return limit.rlim_cur;
}

// S_ISREG is a macro, which Swift cannot import.
static inline int weft_is_regular_file(uv_stat_t status) { return S_ISREG(status.st_mode); }
