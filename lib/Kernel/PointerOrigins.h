// Follows a pointer back to the objects that it may point into.

#ifndef SPIRV_LEGALIZE_KERNEL_POINTERORIGINS_H
#define SPIRV_LEGALIZE_KERNEL_POINTERORIGINS_H

#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Value.h"

namespace spirv_legalize {

struct Origin {
  /// A variable, a kernel's argument, or whatever else made the pointer.
  llvm::Value *Object;
  int64_t Offset;
};

/// The pointer is one of the origins, plus a multiple of Period.
struct PointerOrigins {
  PointerOrigins(llvm::Value *Pointer, const llvm::DataLayout &DL);

  /// Whether Size bytes at the pointer may overlap OtherSize bytes at
  /// OtherOffset of that origin's object.
  bool mayOverlap(const Origin &From, int64_t Size, int64_t OtherOffset,
                  int64_t OtherSize) const;

  llvm::SmallVector<Origin, 2> Found;
  int64_t Period = 0;
};

} // namespace spirv_legalize

#endif
