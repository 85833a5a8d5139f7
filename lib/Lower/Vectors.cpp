// Operations on vectors that SPIR-V lacks become operations on their lanes.
// The type rewrite then removes the vectors.

#include "Lower/Replace.h"
#include "Lower/Steps.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace spirv_legalize {

using Combiner = std::pair<unsigned, Intrinsic::ID>;

/// The opcode, or else the intrinsic, by which a reduction joins two lanes.
static std::optional<Combiner> combinerOf(Intrinsic::ID Id) {
  static constexpr std::pair<Intrinsic::ID, Combiner> Table[] = {
      {Intrinsic::vector_reduce_add, {Instruction::Add, 0}},
      {Intrinsic::vector_reduce_mul, {Instruction::Mul, 0}},
      {Intrinsic::vector_reduce_and, {Instruction::And, 0}},
      {Intrinsic::vector_reduce_or, {Instruction::Or, 0}},
      {Intrinsic::vector_reduce_xor, {Instruction::Xor, 0}},
      {Intrinsic::vector_reduce_fadd, {Instruction::FAdd, 0}},
      {Intrinsic::vector_reduce_fmul, {Instruction::FMul, 0}},
      {Intrinsic::vector_reduce_smax, {0, Intrinsic::smax}},
      {Intrinsic::vector_reduce_smin, {0, Intrinsic::smin}},
      {Intrinsic::vector_reduce_umax, {0, Intrinsic::umax}},
      {Intrinsic::vector_reduce_umin, {0, Intrinsic::umin}},
      {Intrinsic::vector_reduce_fmax, {0, Intrinsic::maxnum}},
      {Intrinsic::vector_reduce_fmin, {0, Intrinsic::minnum}},
      {Intrinsic::vector_reduce_fmaximum, {0, Intrinsic::maximum}},
      {Intrinsic::vector_reduce_fminimum, {0, Intrinsic::minimum}}};
  for (auto [Reduction, How] : Table)
    if (Reduction == Id)
      return How;
  return std::nullopt;
}

static bool worksByLane(Intrinsic::ID Id) {
  return Id != Intrinsic::frexp &&
         (isTriviallyVectorizable(Id) || isLoweredIntegerIntrinsic(Id) ||
          isLoweredFloatIntrinsic(Id));
}

bool isLoweredVectorIntrinsic(Intrinsic::ID Id) {
  return combinerOf(Id) || worksByLane(Id);
}

static Value *reduce(LimbBuilder &B, CallInst &I) {
  auto [Opcode, Id] = *combinerOf(I.getIntrinsicID());
  Value *Vector = I.getArgOperand(I.arg_size() - 1);
  Value *Result = I.arg_size() == 2 ? I.getArgOperand(0) : nullptr;
  for (unsigned At = 0; At < laneCount(Vector->getType()); ++At) {
    Value *Lane = B.CreateExtractElement(Vector, B.getInt32(At));
    if (!Result)
      Result = Lane;
    else if (Opcode)
      Result = B.CreateBinOp(Instruction::BinaryOps(Opcode), Result, Lane);
    else
      Result = B.CreateBinaryIntrinsic(Id, Result, Lane);
  }
  return Result;
}

static Use &indexOf(Instruction &I) {
  return I.getOperandUse(I.getNumOperands() - 1);
}

static bool needsChoiceOfLane(const Legality &Types, Instruction &I) {
  return !isa<ConstantInt>(indexOf(I)) &&
         !Types.isLegal(I.getOperand(0)->getType());
}

static bool isPastLastLane(Instruction &I) {
  auto *Index = dyn_cast<ConstantInt>(indexOf(I));
  return Index && Index->getValue().uge(laneCount(I.getOperand(0)->getType()));
}

/// An index out of range gives poison, so its high bits do not matter.
static Value *lowerIndexing(const Legality &Types, LimbBuilder &B,
                            Instruction &I) {
  if (isPastLastLane(I))
    return Constant::getNullValue(I.getType());
  Value *Vector = I.getOperand(0);
  Use &Index = indexOf(I);
  Index = B.CreateZExtOrTrunc(Index, B.getInt32Ty());
  if (!needsChoiceOfLane(Types, I))
    return &I;
  Value *Result = isa<InsertElementInst>(I) ? Vector : nullptr;
  for (unsigned At = 0; At < laneCount(Vector->getType()); ++At) {
    Value *Lane = B.CreateExtractElement(Vector, B.getInt32(At));
    Value *IsHere = B.CreateICmpEQ(Index, B.getInt32(At));
    if (isa<InsertElementInst>(I))
      Result = B.CreateInsertElement(
          Result, B.select(IsHere, I.getOperand(1), Lane), B.getInt32(At));
    else
      Result = At ? B.select(IsHere, Lane, Result) : Lane;
  }
  return Result;
}

/// pocl's library has no conversion of a vector to or from half.
static bool convertsHalves(Instruction &I) {
  auto IsHalves = [](Type *Ty) {
    return Ty->isVectorTy() && Ty->getScalarType()->isHalfTy();
  };
  return isa<CastInst>(I) && !isa<BitCastInst>(I) &&
         (IsHalves(I.getType()) || IsHalves(I.getOperand(0)->getType()));
}

static bool needsLowering(const Legality &Types, Instruction &I) {
  if (isa<ExtractElementInst, InsertElementInst>(I)) {
    Type *IndexTy = indexOf(I)->getType();
    return needsChoiceOfLane(Types, I) || isPastLastLane(I) ||
           IndexTy->isIntegerTy(1) ||
           (!Types.isLegal(IndexTy) && !IndexTy->isIntegerTy(32));
  }
  Intrinsic::ID Id = intrinsicOf(I);
  // The back end splits three lanes in a way that drops a trunc before them.
  if (Id && combinerOf(Id))
    return !I.getType()->isIntegerTy() || I.getType()->isIntegerTy(1) ||
           laneCount(I.getOperand(0)->getType()) == 3 ||
           Types.hasIllegalType(I);
  if (convertsHalves(I))
    return true;
  if (!vectorResultOf(I) || !Types.hasIllegalType(I))
    return false;
  if (auto *Select = dyn_cast<SelectInst>(&I))
    return Select->getCondition()->getType()->isVectorTy();
  return isa<BinaryOperator, UnaryOperator, CmpInst, GetElementPtrInst>(I) ||
         (isa<CastInst>(I) && !isa<BitCastInst>(I)) || (Id && worksByLane(Id));
}

void lowerVectors(Job &J) {
  replaceInstructions(
      J, [&](Instruction &I) { return needsLowering(J.Types, I); },
      [&](LimbBuilder &B, Instruction &I) {
        if (isa<ExtractElementInst, InsertElementInst>(I))
          return lowerIndexing(J.Types, B, I);
        return vectorResultOf(I) ? scalarize(B, I)
                                 : reduce(B, cast<CallInst>(I));
      });
}

void lowerVectorSelects(Job &J) {
  if (!J.Target.has(Quirk::ScalarConditionSelect))
    return;
  replaceInstructions(
      J,
      [&](Instruction &I) {
        return isa<SelectInst>(I) && I.getType()->isVectorTy() &&
               !I.getOperand(0)->getType()->isVectorTy();
      },
      [](LimbBuilder &B, Instruction &I) {
        unsigned Lanes = laneCount(I.getType());
        Value *First = B.CreateInsertElement(
            PoisonValue::get(CmpInst::makeCmpResultType(I.getType())),
            I.getOperand(0), B.getInt32(0));
        I.setOperand(0, B.CreateShuffleVector(First, SmallVector<int>(Lanes)));
        return &I;
      });
}

} // namespace spirv_legalize
