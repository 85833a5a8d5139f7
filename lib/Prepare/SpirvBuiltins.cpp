// Instructions of SPIR-V that a front end may call by a `__spirv_` name, and
// that the back end leaves as imports or a driver lacks. Each becomes plain IR.

#include "Lower/Replace.h"
#include "Prepare/Steps.h"
#include "Target/Builtins.h"
#include "Target/Marks.h"
#include "Target/MemoryModel.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace spirv_legalize {

/// The instruction's name, without the type of its result.
static StringRef instructionOf(const Instruction &I) {
  StringRef Name = calledBuiltin(I);
  return Name.consume_front("__spirv_") ? Name.split("_R").first : StringRef();
}

static bool givesTwoWords(Instruction &I) {
  if (!is_contained({"IAddCarry", "ISubBorrow", "SMulExtended", "UMulExtended"},
                    instructionOf(I)))
    return false;
  // The pair is returned, or stored through a first argument.
  auto &Call = cast<CallInst>(I);
  bool Stores = I.getType()->isVoidTy();
  return Call.arg_size() == 2U + Stores &&
         Call.getArgOperand(Stores)->getType()->isIntOrIntVectorTy() &&
         (Stores ? Call.getArgOperand(0)->getType()->isPointerTy()
                 : I.getType()->getNumContainedTypes() == 2);
}

static Value *computeTwoWords(LimbBuilder &B, Instruction &I) {
  StringRef Name = instructionOf(I);
  bool Stores = I.getType()->isVoidTy();
  Value *X = I.getOperand(Stores), *Y = I.getOperand(Stores + 1), *Low, *High;
  Type *Ty = X->getType();
  if (Name.ends_with("MulExtended")) {
    Low = B.CreateMul(X, Y);
    High = callBuiltin(B, "mul_hi", Ty, {X, Y}, Name[0] == 'S' ? "s" : "u");
  } else {
    Low = Name == "IAddCarry" ? B.CreateAdd(X, Y) : B.CreateSub(X, Y);
    High = B.CreateZExt(B.CreateICmpULT(Name == "IAddCarry" ? Low : X, Y), Ty);
  }
  if (!Stores)
    return makePair(B, I.getType(), Low, High);
  return B.CreateAlignedStore(makePair(B, StructType::get(Ty, Ty), Low, High),
                              I.getOperand(0), Align(bitsOf(X) / 8));
}

static std::optional<CmpInst::Predicate> predicateOf(Instruction &I) {
  return StringSwitch<std::optional<CmpInst::Predicate>>(instructionOf(I))
      .Case("LessOrGreater", CmpInst::FCMP_ONE)
      .Case("FUnordEqual", CmpInst::FCMP_UEQ)
      .Case("FUnordLessThan", CmpInst::FCMP_ULT)
      .Case("FUnordLessThanEqual", CmpInst::FCMP_ULE)
      .Case("FUnordGreaterThan", CmpInst::FCMP_UGT)
      .Case("FUnordGreaterThanEqual", CmpInst::FCMP_UGE)
      .Default(std::nullopt);
}

/// The result has the sign of the divisor.
static Value *floorRemainder(LimbBuilder &B, Value *X, Value *Y) {
  Value *Rest = B.CreateFRem(X, Y), *Zero = ConstantFP::get(X->getType(), 0);
  Value *Signed = B.CreateCopySign(Rest, Y);
  Value *IsOpposite =
      B.CreateAnd(B.CreateFCmpONE(Rest, Zero), B.CreateFCmpONE(Rest, Signed));
  return B.CreateSelect(IsOpposite, B.CreateFAdd(Rest, Y), Signed);
}

static bool isArithmetic(Instruction &I) {
  StringRef Name = instructionOf(I);
  if (Name == "BitCount")
    return I.getOperand(0)->getType()->isIntOrIntVectorTy();
  return (predicateOf(I) || Name == "FMod" || Name == "VectorTimesScalar") &&
         cast<CallInst>(I).arg_size() == 2 &&
         I.getOperand(0)->getType()->isFPOrFPVectorTy();
}

static Value *computeArithmetic(LimbBuilder &B, Instruction &I) {
  StringRef Name = instructionOf(I);
  Value *X = I.getOperand(0), *Y = I.getOperand(1);
  if (Name == "BitCount")
    return B.CreateZExtOrTrunc(B.CreateUnaryIntrinsic(Intrinsic::ctpop, X),
                               I.getType());
  if (Name == "FMod")
    return floorRemainder(B, X, Y);
  if (Name == "VectorTimesScalar")
    return B.CreateFMul(X, B.CreateVectorSplat(laneCount(X->getType()), Y));
  // A vector of bools that is held in bytes has all bits set.
  return B.CreateIntCast(B.CreateFCmp(*predicateOf(I), X, Y), I.getType(),
                         /*isSigned=*/I.getType()->isVectorTy());
}

/// Those of floats go the way of all atomics, so that they need no extension.
static std::optional<AtomicRMWInst::BinOp> atomicOperationOf(Instruction &I) {
  auto Op = StringSwitch<std::optional<AtomicRMWInst::BinOp>>(instructionOf(I))
                .Case("AtomicIIncrement", AtomicRMWInst::Add)
                .Case("AtomicIDecrement", AtomicRMWInst::Sub)
                .Case("AtomicFAddEXT", AtomicRMWInst::FAdd)
                .Case("AtomicFMinEXT", AtomicRMWInst::FMin)
                .Case("AtomicFMaxEXT", AtomicRMWInst::FMax)
                .Default(std::nullopt);
  return Op && cast<CallInst>(I).arg_size() ==
                     3U + AtomicRMWInst::isFPOperation(*Op)
             ? Op
             : std::nullopt;
}

static Value *updateAtomically(LimbBuilder &B, Instruction &I) {
  AtomicRMWInst::BinOp Op = *atomicOperationOf(I);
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
static bool asksForFence(Instruction &I) {
  return (calledBuiltin(I) == "get_fence" ||
          instructionOf(I) == "GenericPtrMemSemantics") &&
         I.getType()->isIntegerTy(32);
}

void lowerSpirvBuiltins(Job &J) {
  replaceInstructions(J, givesTwoWords, computeTwoWords);
  replaceInstructions(J, isArithmetic, computeArithmetic);
  replaceInstructions(
      J, [](Instruction &I) { return atomicOperationOf(I).has_value(); },
      updateAtomically);
  replaceInstructions(J, asksForFence, [](LimbBuilder &B, Instruction &I) {
    return B.getInt32(calledBuiltin(I) == "get_fence"
                          ? uint32_t(LocalFence | GlobalFence)
                          : uint32_t(WorkgroupMemory | CrossWorkgroupMemory));
  });
}

} // namespace spirv_legalize
