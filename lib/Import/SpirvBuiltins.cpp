// Expands into plain IR the `__spirv_` calls that the back end would leave as
// imports, or that a driver lacks.

#include "Import/Steps.h"
#include "Kernel/BuiltinCalls.h"
#include "Kernel/Marks.h"
#include "Kernel/MemoryModel.h"
#include "Kernel/Replace.h"

using namespace llvm;

namespace spirv_legalize {

/// The pair is returned, or stored through a first argument.
static bool givesTwoWords(Instruction &I) {
  return calls<Builtin::AddCarry, Builtin::SubBorrow, Builtin::MulExtended>(
             I) &&
         (I.getType()->isVoidTy() || I.getType()->getNumContainedTypes() == 2);
}

static Value *computeTwoWords(LimbBuilder &B, Instruction &I) {

  bool Stores = I.getType()->isVoidTy();
  Value *X = I.getOperand(Stores), *Y = I.getOperand(Stores + 1), *Low, *High;
  Type *Ty = X->getType();
  if (calls<Builtin::MulExtended>(I)) {
    Low = B.CreateMul(X, Y);
    High = callBuiltin(B, Builtin::MulHigh, Ty, {X, Y},
                       describeCall(I).IsSigned ? "s" : "u");
  } else {
    Low = calls<Builtin::AddCarry>(I) ? B.CreateAdd(X, Y) : B.CreateSub(X, Y);
    High = B.CreateZExt(
        B.CreateICmpULT(calls<Builtin::AddCarry>(I) ? Low : X, Y), Ty);
  }
  if (!Stores)
    return makePair(B, I.getType(), Low, High);
  return B.CreateAlignedStore(makePair(B, StructType::get(Ty, Ty), Low, High),
                              I.getOperand(0), Align(bitsOf(X) / 8));
}

static Value *compare(LimbBuilder &B, Instruction &I) {
  CmpInst::Predicate Test =
      calls<Builtin::LessOrGreater>(I)        ? CmpInst::FCMP_ONE
      : calls<Builtin::UnorderedEqual>(I)     ? CmpInst::FCMP_UEQ
      : calls<Builtin::UnorderedLess>(I)      ? CmpInst::FCMP_ULT
      : calls<Builtin::UnorderedLessEqual>(I) ? CmpInst::FCMP_ULE
      : calls<Builtin::UnorderedGreater>(I)   ? CmpInst::FCMP_UGT
                                              : CmpInst::FCMP_UGE;
  // A vector of bools that is held in bytes has all bits set.
  return B.CreateIntCast(B.CreateFCmp(Test, I.getOperand(0), I.getOperand(1)),
                         I.getType(), /*isSigned=*/I.getType()->isVectorTy());
}

/// The result has the sign of the divisor.
static Value *floorRemainder(LimbBuilder &B, Value *X, Value *Y) {
  Value *Rest = B.CreateFRem(X, Y), *Zero = ConstantFP::get(X->getType(), 0);
  Value *Signed = B.CreateCopySign(Rest, Y);
  Value *IsOpposite =
      B.CreateAnd(B.CreateFCmpONE(Rest, Zero), B.CreateFCmpONE(Rest, Signed));
  return B.CreateSelect(IsOpposite, B.CreateFAdd(Rest, Y), Signed);
}

static Value *computeArithmetic(LimbBuilder &B, Instruction &I) {
  Value *X = I.getOperand(0), *Y = I.getOperand(1);
  if (calls<Builtin::BitCount>(I))
    return B.CreateZExtOrTrunc(B.CreateUnaryIntrinsic(Intrinsic::ctpop, X),
                               I.getType());
  if (calls<Builtin::FloorRemainder>(I))
    return floorRemainder(B, X, Y);
  return B.CreateFMul(X, B.CreateVectorSplat(laneCount(X->getType()), Y));
}

/// Those of floats go the way of all atomics, so that they need no extension.
static Value *updateAtomically(LimbBuilder &B, Instruction &I) {
  AtomicRMWInst::BinOp Op =
      calls<Builtin::OpAtomicIncrement>(I)   ? AtomicRMWInst::Add
      : calls<Builtin::OpAtomicDecrement>(I) ? AtomicRMWInst::Sub
      : calls<Builtin::OpAtomicFAdd>(I)      ? AtomicRMWInst::FAdd
      : calls<Builtin::OpAtomicFMin>(I)      ? AtomicRMWInst::FMin
                                             : AtomicRMWInst::FMax;
  auto *Scope = dyn_cast<ConstantInt>(I.getOperand(1)),
       *Order = dyn_cast<ConstantInt>(I.getOperand(2));
  // What is not a constant counts as the strongest.
  uint64_t Bits =
      Order ? Order->getZExtValue() : uint64_t(SequentiallyConsistent);
  AtomicOrdering Ordering =
      Bits & SequentiallyConsistent ? AtomicOrdering::SequentiallyConsistent
      : Bits & AcquireRelease       ? AtomicOrdering::AcquireRelease
      : Bits & Acquire              ? AtomicOrdering::Acquire
      : Bits & Release              ? AtomicOrdering::Release
                                    : AtomicOrdering::Monotonic;
  AtomicRMWInst *Update = B.CreateAtomicRMW(
      Op, I.getOperand(0),
      AtomicRMWInst::isFPOperation(Op) ? I.getOperand(3)
                                       : ConstantInt::get(I.getType(), 1),
      std::nullopt, Ordering,
      B.getContext().getOrInsertSyncScopeID(
          Scope ? ScopeNames[Scope->getLimitedValue(Invocation)] : ""));
  Update->setMetadata(EitherZeroMark, MDNode::get(B.getContext(), {}));
  return Update;
}

/// Any fence that covers the pointer's memory is a right answer.
static Value *answerFenceQuery(LimbBuilder &, Instruction &I) {
  return ConstantInt::get(I.getType(),
                          describeCall(I).IsSpirv
                              ? uint32_t(WorkgroupMemory | CrossWorkgroupMemory)
                              : uint32_t(LocalFence | GlobalFence));
}

void lowerSpirvBuiltins(Job &J) {
  replaceInstructions(J, givesTwoWords, computeTwoWords);
  replaceInstructions(J,
                      calls<Builtin::BitCount, Builtin::FloorRemainder,
                            Builtin::VectorTimesScalar>,
                      computeArithmetic);
  replaceInstructions(
      J,
      calls<Builtin::LessOrGreater, Builtin::UnorderedEqual,
            Builtin::UnorderedLess, Builtin::UnorderedLessEqual,
            Builtin::UnorderedGreater, Builtin::UnorderedGreaterEqual>,
      compare);
  replaceInstructions(J,
                      calls<Builtin::OpAtomicIncrement,
                            Builtin::OpAtomicDecrement, Builtin::OpAtomicFAdd,
                            Builtin::OpAtomicFMin, Builtin::OpAtomicFMax>,
                      updateAtomically);
  replaceInstructions(J, calls<Builtin::GetFence>, answerFenceQuery);
}

} // namespace spirv_legalize
