#include "Target/Mesa/MesaAddresses.h"
#include "Kernel/BuiltinCalls.h"
#include "Kernel/Device.h"
#include "Kernel/Marks.h"
#include "Support/Functions.h"
#include "Target/Steps.h"
#include "llvm/Analysis/ConstantFolding.h"

using namespace llvm;

namespace spirv_legalize {

static Value *markFoldedAway(Value *Cast) {
  cast<Instruction>(Cast)->setMetadata(FoldedAwayMark,
                                       MDNode::get(Cast->getContext(), {}));
  return Cast;
}

Value *createZeroAddress(const Legality &Types, IRBuilderBase &B,
                         unsigned Space) {
  Value *Any = callQuery(B, Builtin::WorkDim);
  Value *Zero = B.CreateSub(Any, Any);
  // An address of two words is put together from them, which any limb width
  // allows.
  if (Types.indexType()->getBitWidth() == 64) {
    Value *Words =
        Constant::getNullValue(FixedVectorType::get(B.getInt32Ty(), 2));
    Zero =
        Types.isLegal(Types.indexType())
            ? B.CreateZExt(Zero, Types.indexType())
            : B.CreateBitCast(B.CreateInsertElement(Words, Zero, B.getInt32(0)),
                              Types.indexType());
  }
  return markFoldedAway(B.CreateIntToPtr(Zero, B.getPtrTy(Space)));
}

/// Stands for the test until the clean-up has run.
constexpr StringLiteral NullIsZero = "legalize.null.is.zero";

Value *createIsNotMesa(IRBuilderBase &B) {
  return B.CreateCall(B.GetInsertBlock()->getModule()->getOrInsertFunction(
      NullIsZero, B.getInt1Ty()));
}

void expandNullTests(Job &J) {
  Function *Test = J.M.getFunction(NullIsZero);
  if (!Test)
    return;
  for (CallInst *Call : callsTo(*Test)) {
    IRBuilder<> B(Call);
    Call->replaceAllUsesWith(
        B.CreateIsNull(createZeroAddress(J.Types, B, PrivateSpace)));
    Call->eraseFromParent();
  }
  Test->eraseFromParent();
}

MesaAddresses::MesaAddresses(const Legality &Types, Function &F, unsigned Space)
    : B(F.getContext()), Types(Types) {
  B.SetInsertPointPastAllocas(&F);
  Zero = createZeroAddress(Types, B, Space);
  unsigned Bits = Types.indexType()->getBitWidth();
  Constant *Bit = ConstantFoldCastOperand(
      Instruction::BitCast, B.getInt(APInt::getOneBitSet(Bits, 31)),
      Types.addressCarrier(), Types.DeviceLayout);
  // SPIR-V 1.0 has no select of vectors by one condition.
  Type *LimbTy = Bit->getType()->getScalarType();
  Constant *Low =
      Bit->getType()->isVectorTy() ? Bit->getAggregateElement(0U) : Bit;
  Value *Word =
      B.CreateSelect(B.CreateIsNull(Zero), ConstantInt::get(LimbTy, 0), Low);
  Bias = cast<Instruction>(
      Low == Bit ? Word : B.CreateInsertElement(Bit, Word, B.getInt32(0)));
}

void MesaAddresses::insertAtStart() { B.SetInsertPoint(Bias->getNextNode()); }

Value *MesaAddresses::changeBits(Instruction::BinaryOps Op, Value *Pointer,
                                 Value *Mask) {
  Value *Number = B.CreateBitCast(
      markFoldedAway(B.CreatePtrToInt(Pointer, Types.indexType())),
      Mask->getType());
  return markFoldedAway(B.CreateIntToPtr(
      B.CreateBitCast(B.CreateBinOp(Op, Number, Mask), Types.indexType()),
      Pointer->getType()));
}

Value *MesaAddresses::flipBias(Value *Pointer) {
  return changeBits(Instruction::Xor, Pointer, Bias);
}

Value *MesaAddresses::flippedNull() {
  return changeBits(Instruction::Or, Zero, B.CreateNot(Bias));
}

Value *MesaAddresses::withoutBias(Value *Pointer) {
  return changeBits(Instruction::And, Pointer, B.CreateNot(Bias));
}

} // namespace spirv_legalize
