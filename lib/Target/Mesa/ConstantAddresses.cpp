// The emitters write a cast between a constant address and a number as an
// OpSpecConstantOp, which Mesa cannot read. A zero that they do not know to be
// one makes it an instruction.

#include "Kernel/BuiltinCalls.h"
#include "Kernel/Constants.h"
#include "Kernel/Replace.h"
#include "Target/Steps.h"

using namespace llvm;

namespace spirv_legalize {

static bool castsConstant(const Value &V) {
  unsigned Opcode = Operator::getOpcode(&V);
  if (Opcode != Instruction::PtrToInt && Opcode != Instruction::IntToPtr)
    return false;
  const Value *Source = cast<User>(V).getOperand(0);
  while (isa<AddrSpaceCastOperator, GEPOperator>(Source) &&
         (!isa<GEPOperator>(Source) ||
          cast<GEPOperator>(Source)->hasAllConstantIndices()))
    Source = cast<User>(Source)->getOperand(0);
  return isa<ConstantInt, ConstantPointerNull, GlobalVariable>(Source) &&
         !V.getType()->isVectorTy();
}

static Value *createHiddenZero(Function &F) {
  IRBuilder<> B(F.getContext());
  B.SetInsertPointPastAllocas(&F);
  return createOpaqueZero(B, B.getInt32Ty());
}

void hideConstantAddresses(Job &J) {
  expandConstantsUnless(J, [](ConstantExpr &Expression, Instruction &) {
    return !castsConstant(Expression);
  });
  DenseMap<Function *, Value *> Zeros;
  replaceInstructions(J, castsConstant, [&](LimbBuilder &B, Instruction &I) {
    Value *&Zero = Zeros[I.getFunction()], *Source = I.getOperand(0);
    if (!Zero)
      Zero = createHiddenZero(*I.getFunction());
    if (isa<PtrToIntInst>(I)) {
      // Inside a cast, which is where the narrowing of pointers would put it.
      auto *Cast = dyn_cast<AddrSpaceCastOperator>(Source);
      Value *Moved =
          B.CreateGEP(B.getInt8Ty(), Cast ? Cast->getOperand(0) : Source, Zero);
      I.setOperand(0, B.CreateAddrSpaceCast(Moved, Source->getType()));
      return &I;
    }
    // An address of two words is put together from them, which any limb width
    // allows.
    APInt Number = cast<ConstantInt>(Source)->getValue().zextOrTrunc(
        J.Types.indexType()->getBitWidth());
    Value *Address = B.CreateXor(Zero, B.getInt(Number.trunc(32)));
    if (Number.getBitWidth() == 64) {
      Value *High = ConstantVector::getSplat(
          ElementCount::getFixed(2), B.getInt(Number.extractBits(32, 32)));
      Address =
          B.CreateBitCast(B.CreateInsertElement(High, Address, B.getInt32(0)),
                          J.Types.indexType());
    }
    I.setOperand(0, Address);
    return &I;
  });
}

} // namespace spirv_legalize
