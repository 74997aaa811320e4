// The calls about a process that Swift's C library does not import on every platform.

#pragma once

#include <stdbool.h>
#include <stdint.h>

/// The system's number for the calling thread, or 0 where it has none.
int weft_thread_id(void);

/// Lets every other thread of the machine go before this one.
void weft_lower_priority(int thread_id);

/// Gives the memory that is free back to the system.
void weft_trim_memory(void);

/// Marks one byte of an open file or folder, until its descriptor is closed or the process ends.
bool weft_mark_byte(int descriptor, int64_t offset);

/// Returns false only if it is certain that no other descriptor has marked the byte.
bool weft_is_byte_marked(int descriptor, int64_t offset);

/// Returns some bits of the id that the linker gave the program, or 0 if it has none.
uint32_t weft_build_id(void);
