// memcpy, memmove and memset.

#include "Lower/Replace.h"
#include "Lower/Steps.h"
#include "Support/Functions.h"
#include "Target/Device.h"
#include "Target/Storage.h"

using namespace llvm;

namespace spirv_legalize {

/// The emitters copy a constant memset from a table of its size, and a constant
/// memmove needs a variable of its size.
constexpr uint64_t MaxTableBytes = 1024;
constexpr uint64_t MaxStores = 32;

static bool isInlineForm(const Instruction &I) {
  return intrinsicOf(I) == Intrinsic::memcpy_inline ||
         intrinsicOf(I) == Intrinsic::memset_inline;
}

/// The translator leaves a memset's table out of the entry point's interface,
/// which is invalid from SPIR-V 1.4 on. That is too rare a reason to change a
/// module that might go to either emitter, and is otherwise legal.
static bool lacksTables(const Job &J) {
  return J.Target.has(Quirk::ConstantMemSet) &&
         (J.changed() || !J.Target.has(Quirk::ConstantMemMove));
}

static bool needsLowering(const Job &J, Instruction &I) {
  auto *Op = dyn_cast<MemIntrinsic>(&I);
  if (!Op)
    return false;
  // The emitters' loops would take a short length for a negative index.
  if (isInlineForm(I) || !J.Types.isIndex(Op->getLength()->getType()) ||
      bitsOf(Op->getLength()) < 32)
    return true;
  auto *Length = dyn_cast<ConstantInt>(Op->getLength());
  if (!Length)
    return false;
  if (!Length->getValue().isIntN(32))
    return false;
  if (isa<MemSetInst>(Op) &&
      (Length->getValue().ugt(MaxTableBytes) || lacksTables(J)))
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

static bool fillByStores(const Job &J, LimbBuilder &B, MemSetInst &Op,
                         uint64_t Size) {
  Align Alignment = Op.getDestAlign().valueOrOne();
  ArrayType *Units = storageType(J.Types, Size, Alignment);
  if (Units->getNumElements() > MaxStores)
    return false;
  unsigned Bits = Units->getElementType()->getIntegerBitWidth();
  Value *Unit = B.mul(B.CreateZExt(Op.getValue(), Units->getElementType()),
                      B.getInt(APInt::getSplat(Bits, APInt(8, 1))));
  for (unsigned At = 0; At < Size; At += Bits / 8)
    B.CreateAlignedStore(
        Unit, B.CreateConstGEP1_32(B.getInt8Ty(), Op.getRawDest(), At),
        commonAlignment(Alignment, At), Op.isVolatile());
  return true;
}

static Value *lower(const Job &J, LimbBuilder &B, MemIntrinsic &Op) {
  Value *Length = B.CreateZExtOrTrunc(Op.getLength(), J.Types.indexType());
  if (isZero(Length))
    return nullptr;
  auto *Fixed = dyn_cast<ConstantInt>(Length);
  if (Fixed && isa<MemSetInst>(Op) &&
      fillByStores(J, B, cast<MemSetInst>(Op), Fixed->getZExtValue()))
    return nullptr;
  if (Fixed && Fixed->getValue().isIntN(32) && !isa<MemCpyInst>(Op) &&
      (isa<MemSetInst>(Op) || Fixed->getValue().ugt(MaxTableBytes))) {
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

/// The translator silently drops a memmove between two address spaces.
void lowerMixedMoves(Job &J) {
  replaceInstructions(
      J,
      [](Instruction &I) {
        return isa<MemMoveInst>(I) &&
               I.getOperand(0)->getType() != I.getOperand(1)->getType();
      },
      [](LimbBuilder &B, Instruction &I) {
        auto &Op = cast<MemMoveInst>(I);
        Value *To = Op.getRawDest(), *From = Op.getRawSource();
        if (Op.getSourceAddressSpace() == ConstantSpace ||
            std::max(Op.getSourceAddressSpace(), Op.getDestAddressSpace()) <
                GenericSpace)
          return B.CreateMemCpy(To, Op.getDestAlign(), From,
                                Op.getSourceAlign(), Op.getLength(),
                                Op.isVolatile());
        To = B.CreateAddrSpaceCast(To, B.getPtrTy(GenericSpace));
        From = B.CreateAddrSpaceCast(From, To->getType());
        return B.CreateMemMove(To, Op.getDestAlign(), From, Op.getSourceAlign(),
                               Op.getLength(), Op.isVolatile());
      });
}

} // namespace spirv_legalize
