// Finds the limbs that are constant or only repeat the sign, from the known
// bits of the original IR.

#ifndef SPIRV_LEGALIZE_LEGALIZE_REWRITE_KNOWNLIMBS_H
#define SPIRV_LEGALIZE_LEGALIZE_REWRITE_KNOWNLIMBS_H

#include "Kernel/LimbBuilder.h"
#include "Kernel/Shape.h"
#include "llvm/ADT/DenseSet.h"

namespace spirv_legalize {

class KnownLimbs {
public:
  explicit KnownLimbs(const llvm::DataLayout &DL) : DL(DL) {}

  /// Known limbs of I become constants, and limbs of the sign alone are shared.
  /// Call it for the operands first.
  void simplify(LimbBuilder &B, llvm::Instruction &I, Shape Form,
                Limbs &Number);

private:
  bool isFull(llvm::Value *V) const;
  bool followsFullOperand(llvm::Instruction &I) const;

  const llvm::DataLayout &DL;
  /// The instructions that may need every bit of their type.
  llvm::DenseSet<llvm::Value *> Full;
};

} // namespace spirv_legalize

#endif
