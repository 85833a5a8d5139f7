// Operations on vectors that SPIR-V lacks become operations on their lanes.
// The type rewrite then removes the vectors.

#include "Kernel/Intrinsics.h"
#include "Kernel/Replace.h"
#include "Legalize/Steps.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace spirv_legalize {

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

static bool needsLanes(const Legality &Types, Instruction &I) {
  if (isa<ExtractElementInst, InsertElementInst>(I)) {
    Type *IndexTy = indexOf(I)->getType();
    return needsChoiceOfLane(Types, I) || isPastLastLane(I) ||
           IndexTy->isIntegerTy(1) ||
           (!Types.isLegal(IndexTy) && !IndexTy->isIntegerTy(32));
  }
  if (!vectorResultOf(I) || !Types.hasIllegalType(I))
    return false;
  if (auto *Select = dyn_cast<SelectInst>(&I))
    return Select->getCondition()->getType()->isVectorTy();
  return isa<BinaryOperator, UnaryOperator, CmpInst, GetElementPtrInst>(I) ||
         (isa<CastInst>(I) && !isa<BitCastInst>(I)) || worksByLane(I);
}

void splitVectors(Job &J) {
  replaceInstructions(
      J, [&](Instruction &I) { return needsLanes(J.Types, I); },
      [&](LimbBuilder &B, Instruction &I) {
        if (isa<ExtractElementInst, InsertElementInst>(I))
          return lowerIndexing(J.Types, B, I);
        return scalarize(B, I);
      });
}

} // namespace spirv_legalize
