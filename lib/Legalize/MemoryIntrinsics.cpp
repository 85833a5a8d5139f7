// memcpy, memmove and memset get a length that the emitters can take.

#include "Kernel/BlockOperations.h"
#include "Kernel/Intrinsics.h"
#include "Kernel/Replace.h"
#include "Legalize/Steps.h"
#include "Support/Loops.h"

using namespace llvm;

namespace spirv_legalize {

/// For any other memset, the emitters add a function, and export it.
static bool isFilledFromTable(Instruction &I) {
  return isa<Constant>(I.getOperand(1)) && constantLengthOf(I) &&
         constantLengthOf(I) <= MaxTableBytes;
}

static bool isLackingBlockOperation(const Job &J, Instruction &I) {
  auto *Op = dyn_cast<MemIntrinsic>(&I);
  // The emitters' loops would take a short length for a negative index.
  return Op && (intrinsicOf(I) == Intrinsic::memcpy_inline ||
                intrinsicOf(I) == Intrinsic::memset_inline ||
                !J.Types.isIndex(Op->getLength()->getType()) ||
                bitsOf(Op->getLength()) < 32 || isZero(Op->getLength()) ||
                (isa<MemSetInst>(I) && !isFilledFromTable(I)));
}

static Value *lowerBlockOperation(const Job &J, LimbBuilder &B,
                                  MemIntrinsic &Op) {
  Value *Length = B.CreateZExtOrTrunc(Op.getLength(), J.Types.indexType());
  if (isZero(Length))
    return nullptr;
  Value *To = Op.getRawDest(), *From = Op.getArgOperand(1);
  if (isa<MemSetInst>(Op)) {
    Op.setArgOperand(2, Length);
    expandFill(J, cast<MemSetInst>(Op));
    return nullptr;
  }
  return B.CreateMemTransferInst(
      isa<MemMoveInst>(Op) ? Intrinsic::memmove : Intrinsic::memcpy, To,
      Op.getDestAlign(), From, cast<MemTransferInst>(Op).getSourceAlign(),
      Length, Op.isVolatile());
}

static Value *repeatPattern(LimbBuilder &B, Instruction &I) {
  Value *Pattern = I.getOperand(1), *Count = I.getOperand(2);
  insertLoop(
      B, constantLike(Count, 0), Count, constantLike(Count, 1), [&](Value *At) {
        Value *To = B.CreateGEP(
            Pattern->getType(), I.getOperand(0),
            B.CreateZExt(At, B.getIntNTy(std::max(64U, bitsOf(At)))));
        B.CreateAlignedStore(Pattern, To, Align(1), !isZero(I.getOperand(3)));
      });
  return nullptr;
}

void lowerMemoryIntrinsics(Job &J) {
  replaceInstructions(
      J, [](Instruction &I) { return intrinsicNameOf(I) == "memset.pattern"; },
      repeatPattern);
  replaceInstructions(
      J, [&](Instruction &I) { return isLackingBlockOperation(J, I); },
      [&](LimbBuilder &B, Instruction &I) {
        return lowerBlockOperation(J, B, cast<MemIntrinsic>(I));
      });
}

} // namespace spirv_legalize
