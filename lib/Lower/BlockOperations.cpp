// memcpy, memmove and memset.

#include "Lower/Replace.h"
#include "Lower/Steps.h"
#include "Support/Functions.h"

using namespace llvm;

namespace spirv_legalize {

/// The emitters copy a constant memset from a table of its size, and a constant
/// memmove needs a variable of its size.
constexpr uint64_t MaxTableBytes = 1024;

static bool isInlineForm(const Instruction &I) {
  return intrinsicOf(I) == Intrinsic::memcpy_inline ||
         intrinsicOf(I) == Intrinsic::memset_inline;
}

static bool needsLowering(const Job &J, Instruction &I) {
  auto *Op = dyn_cast<MemIntrinsic>(&I);
  if (!Op)
    return false;
  if (isInlineForm(I) || !J.Types.isIndex(Op->getLength()->getType()))
    return true;
  auto *Length = dyn_cast<ConstantInt>(Op->getLength());
  if (!Length)
    return false;
  if (!Length->getValue().isIntN(32))
    return false;
  if (isa<MemSetInst>(Op) && Length->getValue().ugt(MaxTableBytes))
    return true;
  return Length->isZero() ||
         (isa<MemMoveInst>(Op) && J.Target.has(Quirk::ConstantMemMove));
}

/// Hides a constant length from the emitter, which then makes a loop.
static Value *lengthInVariable(LimbBuilder &B, Value *Length) {
  AllocaInst *Variable = createVariable(B, B.getInt32Ty(), Align(4));
  B.CreateStore(B.CreateZExtOrTrunc(Length, B.getInt32Ty()), Variable, true);
  return B.CreateLoad(B.getInt32Ty(), Variable, true);
}

static Value *lower(const Job &J, LimbBuilder &B, MemIntrinsic &Op) {
  Value *Length = B.CreateZExtOrTrunc(Op.getLength(), J.Types.indexType());
  if (isZero(Length))
    return nullptr;
  auto *Fixed = dyn_cast<ConstantInt>(Length);
  if (Fixed && Fixed->getValue().ugt(MaxTableBytes) &&
      Fixed->getValue().isIntN(32) && !isa<MemCpyInst>(Op)) {
    Length = lengthInVariable(B, Length);
    Fixed = nullptr;
  }
  Value *To = Op.getRawDest(), *From = Op.getArgOperand(1);
  MaybeAlign ToAlign = Op.getDestAlign();
  if (isa<MemSetInst>(Op))
    return B.CreateMemSet(To, From, Length, ToAlign, Op.isVolatile());
  MaybeAlign FromAlign = cast<MemTransferInst>(Op).getSourceAlign();
  if (isa<MemMoveInst>(Op) && !Fixed)
    return B.CreateMemMove(To, ToAlign, From, FromAlign, Length,
                           Op.isVolatile());
  if (isa<MemMoveInst>(Op)) {
    Value *Between = createVariable(
        B, ArrayType::get(B.getInt8Ty(), Fixed->getZExtValue()), Align(8));
    B.CreateMemCpy(Between, Align(8), From, FromAlign, Length, Op.isVolatile());
    From = Between;
    FromAlign = Align(8);
  }
  return B.CreateMemCpy(To, ToAlign, From, FromAlign, Length, Op.isVolatile());
}

void lowerBlockOperations(Job &J) {
  replaceInstructions(
      J, [&](Instruction &I) { return needsLowering(J, I); },
      [&](LimbBuilder &B, Instruction &I) {
        return lower(J, B, cast<MemIntrinsic>(I));
      });
}

} // namespace spirv_legalize
