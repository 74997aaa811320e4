// Runs a job so that a Swift trap in it ends only that job. This is C because it handles signals.

#pragma once

#include <stdbool.h>
#include <stdint.h>

/// What the thread was in the middle of at a trap, and will now never finish.
enum {
  WEFT_IN_LOCK = 1,
  WEFT_IN_ACTOR = 2,
  WEFT_IN_INITIALIZER = 4,
  /// Inside `DispatchQueue.sync`. The thread must not go back to libdispatch.
  WEFT_IN_QUEUE = 8,
};

typedef struct {
  int interrupted;
  bool is_stack_overflow;
  /// What `find_owner` returned at the trap.
  void *_Nullable owner;
  /// What the runtime said, or NULL. The receiver frees it.
  char *_Nullable message;
  /// The trapping instruction, and then return addresses.
  const uintptr_t *_Nonnull frames;
  int frame_count;
} weft_trap;

typedef struct {
  /// Calls `weft_probe_here` inside each kind of scope that Swift keeps in thread-local storage.
  void (*_Nonnull probe)(void);
  /// Says whose work the thread is doing. It is called at a trap, and must not allocate.
  void *_Nullable (*_Nonnull find_owner)(void);
  /// Says whether a trap in work that has no owner is to be taken. It must not allocate.
  bool (*_Nonnull takes_ownerless)(void);
  /// Takes a trap that is outside any job, and never returns.
  void (*_Nonnull take_stray)(const weft_trap *_Nonnull);
  /// Takes a trap of a task on Swift's global executor, which has been left.
  void (*_Nonnull take_from_task)(const weft_trap *_Nonnull);
} weft_trap_hooks;

/// Makes traps containable, and returns false where that cannot be vouched for. Call it once.
bool weft_traps_install(weft_trap_hooks hooks);
void weft_probe_here(void);

/// Runs `job`, and returns NULL or its trap, which stays valid until the thread's next one.
const weft_trap *_Nullable weft_contain(void (*_Nonnull job)(void *_Nonnull), void *_Nonnull context);

/// Counts a lock that is no pthread mutex as taken, with 1, or as given back, with -1.
void weft_count_lock(int change);

/// Pointers for each thread, since Swift has no thread-local variables.
typedef struct {
  void *_Nullable domain;
  void *_Nullable hold;
  void *_Nullable lock;
} weft_thread_slots;

weft_thread_slots *_Nonnull weft_thread(void);
