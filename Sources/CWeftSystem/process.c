#define _GNU_SOURCE
#include "weft_process.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#if defined(__linux__)
#include <link.h>
#include <malloc.h>
#include <sys/syscall.h>

int weft_thread_id(void) { return (int)syscall(SYS_gettid); }
void weft_lower_priority(int thread_id) { setpriority(PRIO_PROCESS, (id_t)thread_id, 19); }

static int read_build_id(struct dl_phdr_info *program, size_t size, void *id) {
  for (int index = 0; index < program->dlpi_phnum; index++) {
    const ElfW(Phdr) *segment = &program->dlpi_phdr[index];
    if (segment->p_type != PT_NOTE) continue;
    const char *next = (const char *)(program->dlpi_addr + segment->p_vaddr);
    for (const char *end = next + segment->p_memsz; next < end;) {
      const ElfW(Nhdr) *note = (const ElfW(Nhdr) *)next;
      const char *content = next + sizeof *note + (note->n_namesz + 3) / 4 * 4;
      if (note->n_type == NT_GNU_BUILD_ID) *(uint32_t *)id = *(const uint32_t *)content;
      next = content + (note->n_descsz + 3) / 4 * 4;
    }
  }
  // The program comes first, and its libraries do not matter.
  return 1;
}

uint32_t weft_build_id(void) {
  uint32_t id = 0;
  dl_iterate_phdr(read_build_id, &id);
  return id;
}
#else
uint32_t weft_build_id(void) { return 0; }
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
