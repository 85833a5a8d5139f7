#include "Kernel/BlockOperations.h"
#include "Kernel/Device.h"
#include "Kernel/Replace.h"
#include "Kernel/Storage.h"
#include "Support/Compat.h"
#include "Support/Functions.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LowerMemIntrinsics.h"

using namespace llvm;

namespace spirv_legalize {

constexpr uint64_t MaxStores = 32;

uint64_t constantLengthOf(const Instruction &I) {
  const auto *Op = dyn_cast<MemIntrinsic>(&I);
  auto *Length = Op ? dyn_cast<ConstantInt>(Op->getLength()) : nullptr;
  return Length && Length->getValue().isIntN(31) ? Length->getZExtValue() : 0;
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

/// LLVM's loops count in the type of the length, which must then be legal.
static void narrowLength(const Job &J, MemIntrinsic &Op) {
  if (!J.Types.isLegal(Op.getLength()->getType()) && constantLengthOf(Op))
    Op.setArgOperand(2, IRBuilder<>(&Op).getInt32(constantLengthOf(Op)));
}

void expandFill(const Job &J, MemSetInst &Op) {
  LimbBuilder B(&Op);
  if (constantLengthOf(Op) && fillByStores(J, B, Op, constantLengthOf(Op)))
    return;
  narrowLength(J, Op);
  hoistAllocas(Op.getFunction()->getEntryBlock());
  expandMemSetAsLoop(&Op);
}

void unmixMove(MemMoveInst &Op) {
  IRBuilder<> B(&Op);
  unsigned To = Op.getDestAddressSpace(), From = Op.getSourceAddressSpace();
  if (To == From)
    return;
  if (From == ConstantSpace || std::max(From, To) < GenericSpace)
    return Op.setCalledFunction(compat::declareIntrinsic(
        *Op.getModule(), Intrinsic::memcpy,
        {Op.getRawDest()->getType(), Op.getRawSource()->getType(),
         Op.getLength()->getType()}));
  for (unsigned At : {0, 1})
    Op.setArgOperand(At, B.CreateAddrSpaceCast(Op.getArgOperand(At),
                                               B.getPtrTy(GenericSpace)));
  redeclareForOperands(Op);
}

void expandMove(const Job &J, MemMoveInst &Op) {
  assert(Op.getDestAddressSpace() == Op.getSourceAddressSpace() &&
         "unmixMove comes first");
  narrowLength(J, Op);
  BasicBlock *Head = Op.getParent();
  expandMemMoveAsLoop(&Op, TargetTransformInfo(J.Types.ModuleLayout));
  // LLVM 19 tests even a constant length for zero.
  for (Instruction &I : make_early_inc_range(*Head))
    if (isa<ICmpInst>(I) && constantLengthOf(Op) &&
        I.getOperand(0) == Op.getLength() && isZero(I.getOperand(1)) &&
        cast<ICmpInst>(I).getPredicate() == ICmpInst::ICMP_EQ) {
      SmallVector<User *> Users(I.users());
      I.replaceAllUsesWith(ConstantInt::getFalse(I.getType()));
      I.eraseFromParent();
      for (User *Branch : Users)
        if (compat::isBranch(*Branch))
          ConstantFoldTerminator(cast<Instruction>(Branch)->getParent());
      break;
    }
}

} // namespace spirv_legalize
