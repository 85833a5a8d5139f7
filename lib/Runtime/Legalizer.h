// What the library asks of the passes. They replace each call of these.

#ifndef SPIRV_LEGALIZE_RUNTIME_LEGALIZER_H
#define SPIRV_LEGALIZE_RUNTIME_LEGALIZER_H

#include <stddef.h>

/// Ends the work-item with a failure. The cause must be a literal.
_Noreturn void legalizeFail(const char *Cause);

/// The three operations of the heap. They stay declarations until the passes
/// have checked where their pointers go, and Heap/allocator.c then defines
/// them. The first two give null if there is no room.
void *legalizeAllocate(size_t Size, size_t Alignment);
void *legalizeReallocate(void *Old, size_t Size, size_t Alignment);
void legalizeRelease(void *Block);

/// `_FORTIFY_SOURCE` passes the size of a destination too.
static inline size_t checked(size_t Size, size_t Room) {
  if (Size > Room)
    legalizeFail("buffer overflow");
  return Size;
}

#endif
