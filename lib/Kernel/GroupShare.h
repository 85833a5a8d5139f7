// Spreads work over the items of a work-group.

#ifndef SPIRV_LEGALIZE_KERNEL_GROUPSHARE_H
#define SPIRV_LEGALIZE_KERNEL_GROUPSHARE_H

#include "Kernel/Job.h"
#include "Kernel/LimbBuilder.h"

namespace spirv_legalize {

class GroupShare {
public:
  /// Asks for the item's place in its group where B inserts.
  GroupShare(const Job &J, LimbBuilder &B);

  /// Between them, the items call Body for each number below Count.
  void forEach(LimbBuilder &B, llvm::Value *Count,
               llvm::function_ref<void(llvm::Value *At)> Body) const;

  /// The item's linear local id, and the size of its work-group, as i32.
  llvm::Value *position() const { return Position; }
  llvm::Value *items() const { return Items; }

private:
  llvm::Value *Position, *Items;
};

/// Orders local memory, and global memory too if asked.
llvm::CallInst *createBarrier(llvm::IRBuilderBase &B, bool WithGlobal = false);

} // namespace spirv_legalize

#endif
