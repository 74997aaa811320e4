#define _GNU_SOURCE
#include "weft_process.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#if defined(__linux__)
#include <malloc.h>
#include <sys/syscall.h>

int weft_thread_id(void) { return (int)syscall(SYS_gettid); }
void weft_lower_priority(int thread_id) { setpriority(PRIO_PROCESS, (id_t)thread_id, 19); }
#else
int weft_thread_id(void) { return 0; }
void weft_lower_priority(int thread_id) {}
#endif

void weft_trim_memory(void) {
#if defined(__GLIBC__)
  malloc_trim(0);
#endif
}

#if defined(F_OFD_SETLK)
bool weft_mark_byte(int descriptor, int64_t offset) {
  struct flock lock = {.l_type = F_RDLCK, .l_whence = SEEK_SET, .l_start = offset, .l_len = 1};
  return fcntl(descriptor, F_OFD_SETLK, &lock) == 0;
}

bool weft_is_byte_marked(int descriptor, int64_t offset) {
  struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = offset, .l_len = 1};
  return fcntl(descriptor, F_OFD_GETLK, &lock) != 0 || lock.l_type != F_UNLCK;
}
#else
bool weft_mark_byte(int descriptor, int64_t offset) { return false; }
bool weft_is_byte_marked(int descriptor, int64_t offset) { return true; }
#endif
