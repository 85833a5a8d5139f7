// Decides which read-only data goes to constant memory.

#ifndef SPIRV_LEGALIZE_MEMORY_PLACEMENT_H
#define SPIRV_LEGALIZE_MEMORY_PLACEMENT_H

#include "Memory/Regions.h"
#include "llvm/ADT/EquivalenceClasses.h"

namespace spirv_legalize {

class Placement {
public:
  Placement(const Job &J, const Regions &Found);

  /// The address space that V has after the rewrite. A function stands for its
  /// result.
  unsigned spaceOf(llvm::Value *V) const;
  /// The one in which the user needs the operand.
  unsigned spaceOf(llvm::Use &U) const;

private:
  void connect(llvm::Use &U, llvm::SmallVectorImpl<llvm::Value *> &Exposed);
  unsigned spaceOf(Region Kind, llvm::Value *V, llvm::Type *Ty) const;

  const Regions &Found;
  /// Read-only pointers that meet, and so need one address space.
  llvm::EquivalenceClasses<llvm::Value *> Groups;
  /// The leaders of the groups that stay out of constant memory.
  llvm::DenseSet<llvm::Value *> InGlobalMemory;
};

} // namespace spirv_legalize

#endif
