// A trap is left with a long jump to where its job began. That alone would be unsound: the Swift
// runtime keeps the current task, its executor, task-local values, exclusive accesses and observed
// reads in thread-local words, which would go on pointing into the abandoned stack. So those words
// are found at start-up, noted as each job begins, and put back after the jump.

#define _GNU_SOURCE
#include "weft_traps.h"

#include <stddef.h>

#include "weft_process.h"

static __thread weft_thread_slots slots;
/// How many locks the thread holds.
static __thread int lock_count;

weft_thread_slots *weft_thread(void) { return &slots; }

void weft_count_lock(int change) { lock_count += change; }

#if defined(__linux__)
#include <features.h>
#endif

#if !defined(__GLIBC__) || !defined(__x86_64__) || __has_feature(thread_sanitizer) || \
    __has_feature(address_sanitizer)

bool weft_traps_install(weft_trap_hooks hooks) { return false; }
void weft_probe_here(void) {}

const weft_trap *weft_contain(void (*job)(void *), void *context) {
  job(context);
  return NULL;
}

#else

#include <dlfcn.h>
#include <execinfo.h>
#include <link.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

// These are the parts of Swift's runtime and of libdispatch that no header declares.
typedef struct {
  void *identity;
  void *implementation;
} swift_executor;
extern __attribute__((swiftcall)) swift_executor swift_task_getCurrentExecutor(void);
extern _Atomic(char *) *swift_getFatalErrorMessageBuffer(void);
extern void swift_beginAccess(void *pointer, void *scratch, uintptr_t flags, void *pc);
extern void swift_endAccess(void *scratch);
extern void swift_once(intptr_t *token, void (*initialize)(void *), void *context);
extern __attribute__((swiftcall)) void swift_job_run(void *job, swift_executor executor);
extern __attribute__((swiftcall)) void (*swift_task_enqueueGlobal_hook)(void *job, void *original);
extern void *dispatch_get_current_queue(void);
extern void *dispatch_get_global_queue(intptr_t priority, uintptr_t flags);
extern void dispatch_async_f(void *queue, void *context, void (*work)(void *));

enum {
  SCOPE_COUNT = 5,
  MOST_FRAMES = 128,
  MOST_STEPS = 50000,
  RESERVE_SIZE = 128 << 10,
  SIGNAL_STACK_SIZE = 128 << 10,
  /// The processor's flag for a signal after each instruction.
  STEP_FLAG = 0x100,
};

typedef struct {
  uintptr_t start, end;
} range;

static bool contains(range range, uintptr_t address) {
  return range.start <= address && address < range.end;
}

/// A job that is running.
typedef struct job_entry {
  sigjmp_buf start;
  uintptr_t scopes[SCOPE_COUNT];
  int lock_count;
  void *queue;
  /// Whether this is a task on Swift's global executor, which need not be the app's.
  bool is_global_task;
  struct job_entry *outer;
} job_entry;

static __thread struct {
  job_entry *job;
  bool is_prepared;
  /// The lowest part of the stack, which is closed until an overflow reaches it.
  range reserve;
  void *signal_stack;
  /// How many instructions have run since an overflow, or 0.
  int steps;
  void *executor;
  weft_trap trap;
  uintptr_t frames[MOST_FRAMES];
} thread;

static const int signals[] = {SIGILL, SIGABRT, SIGSEGV, SIGTRAP};
static struct sigaction earlier_actions[NSIG];
static bool is_installed;
static weft_trap_hooks hooks;
static pthread_key_t thread_end;
/// Where Swift's thread-local words are, counted from the thread's own pointer.
static ptrdiff_t scope_offsets[SCOPE_COUNT];
static range program_code, libc_code;
/// What the initializer of a lazy global returns to.
static uintptr_t initializer_caller;

// MARK: Counting locks

// Each of these takes the place of the C library's function, for the whole process.
#define COUNT_LOCK(name, lock_type, change)                                                  \
  extern int __##name(lock_type *) __attribute__((weak));                                    \
  __attribute__((weak, visibility("default"))) int name(lock_type *lock) {                   \
    static _Atomic(int (*)(lock_type *)) found;                                              \
    int (*real)(lock_type *) = atomic_load_explicit(&found, memory_order_relaxed);           \
    if (!real) found = real = (int (*)(lock_type *))dlsym(RTLD_NEXT, #name) ?: __##name;     \
    int status = real(lock);                                                                 \
    if (status == 0) lock_count += change;                                                   \
    return status;                                                                           \
  }

COUNT_LOCK(pthread_mutex_lock, pthread_mutex_t, 1)
COUNT_LOCK(pthread_mutex_trylock, pthread_mutex_t, 1)
COUNT_LOCK(pthread_mutex_unlock, pthread_mutex_t, -1)
COUNT_LOCK(pthread_rwlock_rdlock, pthread_rwlock_t, 1)
COUNT_LOCK(pthread_rwlock_tryrdlock, pthread_rwlock_t, 1)
COUNT_LOCK(pthread_rwlock_wrlock, pthread_rwlock_t, 1)
COUNT_LOCK(pthread_rwlock_trywrlock, pthread_rwlock_t, 1)
COUNT_LOCK(pthread_rwlock_unlock, pthread_rwlock_t, -1)

// MARK: Finding Swift's thread-local words

static uintptr_t *word_at(ptrdiff_t offset) {
  return (uintptr_t *)((char *)__builtin_thread_pointer() + offset);
}

/// The words that were empty when the probe began, and whether each has been filled since.
static struct {
  ptrdiff_t offset;
  bool was_filled;
} *candidates;
static size_t candidate_count;

static int note_module(struct dl_phdr_info *module, size_t size, void *context) {
  for (int index = 0; index < module->dlpi_phnum; index++) {
    const ElfW(Phdr) *segment = &module->dlpi_phdr[index];
    uintptr_t start = module->dlpi_addr + segment->p_vaddr;
    range whole = {start, start + segment->p_memsz};
    if (segment->p_type == PT_LOAD && contains(whole, (uintptr_t)weft_contain)) program_code = whole;
    if (segment->p_type == PT_LOAD && (segment->p_flags & PF_X) && strstr(module->dlpi_name, "/libc.so")) {
      libc_code = whole;
    }
    if (segment->p_type != PT_TLS || !module->dlpi_tls_data || segment->p_align < 8) continue;
    size_t count = segment->p_memsz / sizeof(uintptr_t);
    candidates = realloc(candidates, (candidate_count + count + 1) * sizeof *candidates);
    for (uintptr_t *word = module->dlpi_tls_data; count > 0; word++, count--) {
      if (*word != 0) continue;
      candidates[candidate_count].offset = (char *)word - (char *)word_at(0);
      candidates[candidate_count++].was_filled = false;
    }
  }
  return 0;
}

void weft_probe_here(void) {
  for (size_t index = 0; index < candidate_count; index++) {
    if (*word_at(candidates[index].offset) != 0) candidates[index].was_filled = true;
  }
}

static void note_initializer_caller(void *context) {
  initializer_caller = (uintptr_t)__builtin_return_address(0);
}

/// Returns non-NULL if it finds just the words that are expected. It runs on a new thread.
static void *find_scopes(void *unused) {
  static intptr_t token;
  swift_once(&token, note_initializer_caller, NULL);
  // The first run fills the words that stay filled.
  hooks.probe();
  dl_iterate_phdr(note_module, NULL);
  hooks.probe();
  void *scratch[3];
  const uintptr_t tracked_write = 0x21;
  swift_beginAccess(&token, scratch, tracked_write, NULL);
  weft_probe_here();
  swift_endAccess(scratch);

  int count = 0;
  for (size_t index = 0; index < candidate_count; index++) {
    if (!candidates[index].was_filled || *word_at(candidates[index].offset) != 0) continue;
    if (count < SCOPE_COUNT) scope_offsets[count] = candidates[index].offset;
    count++;
  }
  free(candidates);
  return count == SCOPE_COUNT ? &token : NULL;
}

// MARK: Threads

static void protect_reserve(int protection) {
  mprotect((void *)thread.reserve.start, thread.reserve.end - thread.reserve.start, protection);
}

/// The C library gives a thread's stack to a later thread.
static void release_thread(void *unused) {
  protect_reserve(PROT_READ | PROT_WRITE);
  if (!thread.signal_stack) return;
  sigaltstack(&(stack_t){.ss_flags = SS_DISABLE}, NULL);
  free(thread.signal_stack);
}

/// Makes it possible to handle an overflow of this thread's stack.
static void prepare_thread(void) {
  thread.is_prepared = true;
  pthread_attr_t attributes;
  // The main thread's stack grows as it is used, so it has no lowest part to close.
  if (weft_thread_id() == getpid() || pthread_getattr_np(pthread_self(), &attributes) != 0) return;
  void *bottom;
  size_t size;
  pthread_attr_getstack(&attributes, &bottom, &size);
  pthread_attr_destroy(&attributes);
  if (size < 8 * RESERVE_SIZE) return;
  thread.reserve = (range){(uintptr_t)bottom, (uintptr_t)bottom + RESERVE_SIZE};
  protect_reserve(PROT_NONE);

  stack_t present;
  if (sigaltstack(NULL, &present) == 0 && (present.ss_flags & SS_DISABLE)) {
    thread.signal_stack = malloc(SIGNAL_STACK_SIZE);
    sigaltstack(&(stack_t){.ss_sp = thread.signal_stack, .ss_size = SIGNAL_STACK_SIZE}, NULL);
  }
  pthread_setspecific(thread_end, &thread);
}

// MARK: Signals

static void describe_trap(uintptr_t instruction, char *message) {
  int count = backtrace((void **)thread.frames, MOST_FRAMES);
  int first = 0;
  while (first < count && thread.frames[first] != instruction) first++;
  thread.executor = swift_task_getCurrentExecutor().identity;
  thread.trap = (weft_trap){
      .is_stack_overflow = thread.steps > 0,
      .owner = hooks.find_owner(),
      .message = message,
      .frames = thread.frames + first,
      .frame_count = count - first,
  };
  if (lock_count > (thread.job ? thread.job->lock_count : 0)) thread.trap.interrupted |= WEFT_IN_LOCK;
  for (int index = first; index < count; index++) {
    if (thread.frames[index] == initializer_caller) thread.trap.interrupted |= WEFT_IN_INITIALIZER;
  }
}

/// An overflow mostly strikes inside `malloc` or the runtime, which must not be left half way. The
/// thread goes on into its reserve, one instruction at a time, until this returns true.
static bool is_safe_to_leave(uintptr_t instruction) {
  if (++thread.steps > MOST_STEPS) return !contains(libc_code, instruction);
  return contains(program_code, instruction) && lock_count <= thread.job->lock_count;
}

static bool is_taken(void) {
  return (thread.job && !thread.job->is_global_task) || thread.trap.owner ||
         (!slots.hold && hooks.takes_ownerless());
}

static void handle_signal(int number, siginfo_t *info, void *context) {
  greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
  uintptr_t instruction = (uintptr_t)registers[REG_RIP];
  bool is_fault = info->si_code > 0;
  bool is_overflow =
      number == SIGSEGV && is_fault && thread.job && contains(thread.reserve, (uintptr_t)info->si_addr);
  if (is_overflow || (number == SIGTRAP && thread.steps > 0)) {
    if (is_overflow) protect_reserve(PROT_READ | PROT_WRITE);
    registers[REG_EFL] |= STEP_FLAG;
    if (!is_safe_to_leave(instruction)) return;
    describe_trap(instruction, NULL);
    if (is_taken()) siglongjmp(thread.job->start, 1);
    // The recursion goes on to the end of the stack, and crashes there.
    registers[REG_EFL] &= ~STEP_FLAG;
    thread.steps = 0;
    return;
  }

  bool is_trap = number == SIGILL && is_fault && memcmp((void *)instruction, "\x0f\x0b", 2) == 0;
  // The buffer would otherwise grow with every trap.
  char *message = is_trap || number == SIGABRT ? atomic_exchange(swift_getFatalErrorMessageBuffer(), NULL) : NULL;
  if (is_trap || message) {
    describe_trap(instruction, message);
    if (thread.job && is_taken()) siglongjmp(thread.job->start, 1);
    if (thread.executor) thread.trap.interrupted |= WEFT_IN_ACTOR;
    if (!slots.hold && is_taken()) hooks.take_stray(&thread.trap);
    // A crash report quotes the message.
    atomic_store(swift_getFatalErrorMessageBuffer(), message);
  }
  // A fault comes again as this returns.
  sigaction(number, &earlier_actions[number], NULL);
  if (!is_fault || number == SIGTRAP) raise(number);
}

static __attribute__((swiftcall)) void enqueue_global_task(void *job, void *original);

bool weft_traps_install(weft_trap_hooks given) {
  hooks = given;
  pthread_t prober;
  void *is_understood = NULL;
  if (pthread_create(&prober, NULL, find_scopes, NULL) != 0) return false;
  pthread_join(prober, &is_understood);
  // Without a C library of its own in memory, there is no telling where an overflow may be left.
  if (!is_understood || !libc_code.end || pthread_key_create(&thread_end, release_thread) != 0) {
    return false;
  }
  // Its first call loads a library, which a signal handler must not do.
  backtrace((void **)thread.frames, 1);
  struct sigaction action = {
      .sa_sigaction = handle_signal,
      .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER,
  };
  for (size_t index = 0; index < sizeof signals / sizeof *signals; index++) {
    sigaction(signals[index], &action, &earlier_actions[signals[index]]);
  }
  is_installed = true;
  swift_task_enqueueGlobal_hook = enqueue_global_task;
  return true;
}

// MARK: Jobs

static const weft_trap *recover(const job_entry *entry) {
  for (int index = 0; index < SCOPE_COUNT; index++) *word_at(scope_offsets[index]) = entry->scopes[index];
  thread.job = entry->outer;
  lock_count = entry->lock_count;
  if (thread.executor && thread.executor != swift_task_getCurrentExecutor().identity) {
    thread.trap.interrupted |= WEFT_IN_ACTOR;
  }
  if (dispatch_get_current_queue() != entry->queue) thread.trap.interrupted |= WEFT_IN_QUEUE;
  if (thread.steps > 0) {
    thread.steps = 0;
    protect_reserve(PROT_NONE);
    // The recursion has filled the stack with pages that nobody needs.
    uintptr_t in_use = ((uintptr_t)entry - RESERVE_SIZE) & ~(uintptr_t)(getpagesize() - 1);
    if (in_use > thread.reserve.start) {
      madvise((void *)thread.reserve.start, in_use - thread.reserve.start, MADV_DONTNEED);
    }
  }
  return &thread.trap;
}

static const weft_trap *contain(void (*job)(void *), void *context, bool is_global_task) {
  if (!thread.is_prepared) prepare_thread();
  job_entry entry;
  entry.is_global_task = is_global_task;
  entry.outer = thread.job;
  entry.lock_count = lock_count;
  entry.queue = dispatch_get_current_queue();
  for (int index = 0; index < SCOPE_COUNT; index++) entry.scopes[index] = *word_at(scope_offsets[index]);
  if (sigsetjmp(entry.start, 0)) return recover(&entry);
  thread.job = &entry;
  job(context);
  thread.job = entry.outer;
  return NULL;
}

const weft_trap *weft_contain(void (*job)(void *), void *context) {
  if (is_installed) return contain(job, context, false);
  job(context);
  return NULL;
}

// MARK: Swift's global executor

// It has a thread for each core and no more, so a trap must not cost it one. Its jobs therefore run
// on the queues that the runtime would use, but inside `contain`.

static void run_job(void *job) { swift_job_run(job, (swift_executor){0}); }

static void run_global_task(void *job) {
  const weft_trap *trap = contain(run_job, job, true);
  if (trap) hooks.take_from_task(trap);
}

static __attribute__((swiftcall)) void enqueue_global_task(void *job, void *original) {
  // The priority is the second byte of the job's flags, and is a class of service of libdispatch.
  enum { PRIORITY_OFFSET = 33, DEFAULT_PRIORITY = 0 };
  void *queue = dispatch_get_global_queue(((uint8_t *)job)[PRIORITY_OFFSET], 0);
  dispatch_async_f(queue ?: dispatch_get_global_queue(DEFAULT_PRIORITY, 0), job, run_global_task);
}

#endif
