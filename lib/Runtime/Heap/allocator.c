// The heap of one work-item. No other item changes it, so it needs no atomics.
//
//   | Heap | blocks ... ->            <- ... variable-length arrays |
//
// A block is named by the offset of its data, which is a multiple of 16 and
// follows a Header. Free blocks form a list in the order of their addresses,
// and merge with their neighbours. The last block is never free: it is given
// back to the unused space in the middle. The heap holds offsets and no
// pointers, so the allocator itself needs no generic pointers.

#include "Legalizer.h"
#include <stdint.h>

/// The passes replace these by the address and the size of the item's heap.
__attribute__((const)) char *legalizeHeapStart(void);
__attribute__((const)) uint32_t legalizeHeapSize(void);

/// Zeros stand for an empty heap.
typedef struct {
  uint32_t BlockBytes, FirstFree, StackBytes;
} Heap;

/// Import/Constructors/Interpreter.cpp gives its own blocks this size too.
typedef struct {
  uint32_t Size, NextFree;
} Header;

enum { Unit = 16, FirstBlock = 32 };

static Heap *heap(void) { return (Heap *)legalizeHeapStart(); }
static Header *headerOf(uint32_t Block) {
  return (Header *)(legalizeHeapStart() + Block) - 1;
}
static uint32_t endOfBlocks(void) { return FirstBlock + heap()->BlockBytes; }
static uint32_t room(void) {
  return legalizeHeapSize() - heap()->StackBytes - endOfBlocks();
}

/// The size of a block includes its header.
static uint32_t blockSizeFor(size_t Bytes) {
  return ((uint32_t)Bytes + sizeof(Header) + Unit - 1) & -Unit;
}

/// 0 for null, and for a block of another work-item or of a constructor.
static uint32_t blockAt(void *Data) {
  uintptr_t Offset = (uintptr_t)Data - (uintptr_t)legalizeHeapStart();
  return Data && Offset < legalizeHeapSize() ? Offset : 0;
}

/// Returns the second part.
static uint32_t split(uint32_t Block, uint32_t Size) {
  headerOf(Block + Size)->Size = headerOf(Block)->Size - Size;
  headerOf(Block)->Size = Size;
  return Block + Size;
}

__attribute__((noinline)) static void giveBack(uint32_t Block) {
  uint32_t *Link = &heap()->FirstFree, End = Block + headerOf(Block)->Size;
  while (*Link && *Link + headerOf(*Link)->Size < Block)
    Link = &headerOf(*Link)->NextFree;
  uint32_t Next = *Link;
  if (Next && Next < Block)
    Block = Next, Next = headerOf(Next)->NextFree;
  if (Next == End)
    End += headerOf(Next)->Size, Next = headerOf(Next)->NextFree;
  *headerOf(Block) = (Header){End - Block, Next};
  *Link = Block;
  if (End == endOfBlocks())
    *Link = 0, heap()->BlockBytes = Block - FirstBlock;
}

/// The first free block that is large enough, or else a new one, or else 0.
static uint32_t take(uint32_t Size) {
  uint32_t *Link = &heap()->FirstFree;
  while (*Link && headerOf(*Link)->Size < Size)
    Link = &headerOf(*Link)->NextFree;
  uint32_t Block = *Link;
  if (Block) {
    uint32_t Next = headerOf(Block)->NextFree;
    if (headerOf(Block)->Size > Size)
      headerOf(split(Block, Size))->NextFree = Next, Next = Block + Size;
    *Link = Next;
  } else if (Size <= room()) {
    Block = endOfBlocks();
    headerOf(Block)->Size = Size;
    heap()->BlockBytes += Size;
  }
  return Block;
}

__attribute__((noinline)) static uint32_t allocate(size_t Size,
                                                   size_t Alignment) {
  if (Size > legalizeHeapSize() || Alignment > legalizeHeapSize())
    return 0;
  uint32_t Mask = (Alignment - 1) & -Unit,
           Block = take(blockSizeFor(Size) + Mask),
           Gap = -(uintptr_t)(legalizeHeapStart() + Block) & Mask;
  if (!Block || !Gap)
    return Block;
  giveBack(split(Block, Gap) - Gap);
  return Block + Gap;
}

void *legalizeAllocate(size_t Size, size_t Alignment) {
  uint32_t Block = allocate(Size, Alignment);
  return Block ? legalizeHeapStart() + Block : NULL;
}

/// A block that is not this heap's own is never used again.
void legalizeRelease(void *Data) {
  uint32_t Block = blockAt(Data);
  if (Block)
    giveBack(Block);
}

/// Returns whether the block could stay where it is.
static int resize(uint32_t Block, uint32_t Size) {
  uint32_t Old = headerOf(Block)->Size;
  if (Size < Old)
    giveBack(split(Block, Size));
  if (Size <= Old)
    return 1;
  if (Block + Old != endOfBlocks() || Size - Old > room())
    return 0;
  heap()->BlockBytes += Size - Old;
  headerOf(Block)->Size = Size;
  return 1;
}

/// As with glibc, a size of 0 frees the block.
__attribute__((noinline)) void *legalizeReallocate(void *Old, size_t Size,
                                                   size_t Alignment) {
  uint32_t Block = blockAt(Old);
  if (Size > legalizeHeapSize())
    return NULL;
  if (Block && Size && resize(Block, blockSizeFor(Size)))
    return legalizeHeapStart() + Block;
  uint64_t *New = Size || !Old ? legalizeAllocate(Size, Alignment) : NULL;
  if (Old && New) {
    uint32_t Kept = ((Header *)Old)[-1].Size - sizeof(Header);
    for (uint32_t At = 0; 8 * At < Kept && 8 * At < (uint32_t)Size; ++At)
      New[At] = ((uint64_t *)Old)[At];
  }
  if (Block && (New || !Size))
    giveBack(Block);
  return New;
}

// These three stand for `llvm.stacksave`, `llvm.stackrestore` and `alloca`.

char *legalizeSaveStack(void) {
  return legalizeHeapStart() + legalizeHeapSize() - heap()->StackBytes;
}

void legalizeRestoreStack(char *Top) {
  heap()->StackBytes = legalizeHeapStart() + legalizeHeapSize() - Top;
}

char *legalizeGrowStack(size_t Size, size_t Alignment) {
  char *Top = legalizeSaveStack();
  size_t Taken = Size + (((uintptr_t)Top - Size) & (Alignment - 1));
  if (Size > room() || Taken > room())
    return NULL;
  heap()->StackBytes += Taken;
  return Top - Taken;
}
