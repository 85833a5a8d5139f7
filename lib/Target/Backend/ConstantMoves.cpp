// The back end emits a memmove of constant length as OpCopyMemorySized, which
// allows no overlap. A short one goes through an alloca, and a long one becomes
// a loop.

#include "Kernel/BlockOperations.h"
#include "Kernel/Replace.h"
#include "Support/Functions.h"
#include "Target/Steps.h"

using namespace llvm;

namespace spirv_legalize {

static Value *lowerMove(const Job &J, LimbBuilder &B, MemMoveInst &Op) {
  uint64_t Size = constantLengthOf(Op);
  unmixMove(Op);
  if (intrinsicOf(Op) == Intrinsic::memcpy)
    return &Op;
  if (Size > MaxTableBytes) {
    expandMove(J, Op);
    return nullptr;
  }
  Value *Between = createAlloca(
      B, ArrayType::get(B.getInt8Ty(), alignTo(Size, 8)), Align(8));
  B.CreateMemCpy(Between, Align(8), Op.getRawSource(), Op.getSourceAlign(),
                 Op.getLength(), Op.isVolatile());
  return B.CreateMemCpy(Op.getRawDest(), Op.getDestAlign(), Between, Align(8),
                        Op.getLength(), Op.isVolatile());
}

void lowerConstantMoves(Job &J) {
  replaceInstructions(
      J,
      [](Instruction &I) { return isa<MemMoveInst>(I) && constantLengthOf(I); },
      [&](LimbBuilder &B, Instruction &I) {
        return lowerMove(J, B, cast<MemMoveInst>(I));
      });
}

} // namespace spirv_legalize
