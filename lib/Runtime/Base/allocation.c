// The allocation functions of C, C++ and Rust. Each is inlined, so that a
// failure names the user's line, and each call is an object of its own when the
// passes follow its pointer.

#include "Legalizer.h"
#include <errno.h>
#include <stdint.h>

#define INLINED __attribute__((always_inline))

enum { Fundamental = 16 };

static inline int isPowerOfTwo(size_t N) { return N && !(N & (N - 1)); }

/// A product that overflows is a size that no heap has.
static inline size_t totalOf(size_t Count, size_t Size) {
  return (Count | Size) >> 32 && Count && Size ? SIZE_MAX : Count * Size;
}

INLINED static inline void *zeroed(size_t Size, size_t Alignment) {
  void *Block = legalizeAllocate(Size, Alignment);
  return Block ? __builtin_memset(Block, 0, Size) : NULL;
}

INLINED void *malloc(size_t Size) {
  return legalizeAllocate(Size, Fundamental);
}
INLINED void *calloc(size_t Count, size_t Size) {
  return zeroed(totalOf(Count, Size), Fundamental);
}
INLINED void *realloc(void *Old, size_t Size) {
  return legalizeReallocate(Old, Size, Fundamental);
}
INLINED void *reallocarray(void *Old, size_t Count, size_t Size) {
  return realloc(Old, totalOf(Count, Size));
}
INLINED void *aligned_alloc(size_t Alignment, size_t Size) {
  return isPowerOfTwo(Alignment) ? legalizeAllocate(Size, Alignment) : NULL;
}
INLINED void *memalign(size_t Alignment, size_t Size) {
  return aligned_alloc(Alignment, Size);
}
INLINED void *valloc(size_t Size) { return legalizeAllocate(Size, 4096); }
INLINED int posix_memalign(void **Result, size_t Alignment, size_t Size) {
  if (!isPowerOfTwo(Alignment) || Alignment < sizeof(void *))
    return EINVAL;
  void *Block = legalizeAllocate(Size, Alignment);
  return Block ? (*Result = Block, 0) : ENOMEM;
}
INLINED void free(void *Block) { legalizeRelease(Block); }

INLINED static inline void *create(size_t Size, size_t Alignment) {
  void *Block = legalizeAllocate(Size, Alignment);
  if (!Block)
    legalizeFail("the heap has no room for 'new' (see --heap-size)");
  return Block;
}

// A block knows its own size and alignment.
// NOLINTBEGIN(misc-unused-parameters)
#pragma clang diagnostic ignored "-Wunused-parameter"

// `Form` is `w` for an object and `a` for an array. `S` is the letter of
// `size_t`.
// clang-format off
#define NEW(Form, S) \
  INLINED void *_Zn##Form##S(size_t Size) { return create(Size, Fundamental); } \
  INLINED void *_Zn##Form##S##St11align_val_t(size_t Size, size_t Alignment) { \
    return create(Size, Alignment); \
  } \
  INLINED void *_Zn##Form##S##RKSt9nothrow_t(size_t Size, void *Tag) { \
    return malloc(Size); \
  } \
  INLINED void *_Zn##Form##S##St11align_val_tRKSt9nothrow_t( \
      size_t Size, size_t Alignment, void *Tag) { \
    return legalizeAllocate(Size, Alignment); \
  }
#define DELETE(Rest, ...) \
  INLINED void _ZdlPv##Rest(__VA_ARGS__) { free(Block); } \
  INLINED void _ZdaPv##Rest(__VA_ARGS__) { free(Block); }

NEW(w, m) NEW(a, m) NEW(w, j) NEW(a, j)
DELETE(, void *Block)
DELETE(m, void *Block, size_t Size)
DELETE(j, void *Block, size_t Size)
DELETE(St11align_val_t, void *Block, size_t Alignment)
DELETE(mSt11align_val_t, void *Block, size_t Size, size_t Alignment)
DELETE(jSt11align_val_t, void *Block, size_t Size, size_t Alignment)
DELETE(RKSt9nothrow_t, void *Block, void *Tag)
DELETE(St11align_val_tRKSt9nothrow_t, void *Block, size_t Alignment, void *Tag)
    // clang-format on

    // rustc leaves these undefined until it links a program.
    INLINED void *__rust_alloc(size_t Size, size_t Alignment) {
  return legalizeAllocate(Size, Alignment);
}
INLINED void *__rust_alloc_zeroed(size_t Size, size_t Alignment) {
  return zeroed(Size, Alignment);
}
INLINED void *__rust_realloc(void *Old, size_t OldSize, size_t Alignment,
                             size_t Size) {
  return legalizeReallocate(Old, Size, Alignment);
}
INLINED void __rust_dealloc(void *Block, size_t Size, size_t Alignment) {
  free(Block);
}
INLINED void __rust_alloc_error_handler(size_t Size, size_t Alignment) {
  legalizeFail("the heap has no room (see --heap-size)");
}
void __rust_no_alloc_shim_is_unstable_v2(void) {}
// NOLINTEND(misc-unused-parameters)
