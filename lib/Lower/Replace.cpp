#include "Lower/Replace.h"
#include "Lower/Constants.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

/// The builder would fold these into longer constant expressions.
static void expandAddressOperands(Instruction &I) {
  for (Value *Operand : I.operand_values())
    if (isa<ConstantExpr>(Operand) && !Operand->getType()->isPointerTy())
      expandConstantsIn(*I.getFunction(), cast<Constant>(Operand));
}

/// Lets the later steps see through a pair to its members.
static void forwardMembers(Instruction &Old, Value *New) {
  for (User *U : make_early_inc_range(Old.users()))
    if (auto *Extract = dyn_cast<ExtractValueInst>(U))
      if (Value *Member = FindInsertedValue(New, Extract->getIndices())) {
        Extract->replaceAllUsesWith(Member);
        Extract->eraseFromParent();
      }
}

static void replaceOne(Job &J, Instruction &I, Lowering Lower) {
  J.markRewritten(I);
  expandAddressOperands(I);
  LimbBuilder B(&I);
  Value *New = Lower(B, I);
  if (New == &I)
    return;
  if (New && !I.getType()->isVoidTy()) {
    forwardMembers(I, New);
    I.replaceAllUsesWith(New);
  }
  I.eraseFromParent();
}

void replaceInstructions(Job &J, InstructionTest IsWanted, Lowering Lower) {
  for (Function &F : J.M) {
    for (bool Again = true; Again;) {
      SmallVector<WeakVH> Wanted;
      for (Instruction &I : instructions(F))
        if (IsWanted(I))
          Wanted.push_back(&I);
      for (Value *V : Wanted)
        if (V)
          replaceOne(J, *cast<Instruction>(V), Lower);
      Again = !Wanted.empty();
    }
  }
}

void replaceScalars(Job &J, InstructionTest IsWanted, Lowering Lower) {
  replaceInstructions(J, IsWanted, [&](LimbBuilder &B, Instruction &I) {
    return vectorResultOf(I) ? scalarize(B, I) : Lower(B, I);
  });
}

FixedVectorType *vectorResultOf(const Instruction &I) {
  Type *Ty = I.getType();
  return dyn_cast<FixedVectorType>(
      isa<WithOverflowInst>(I) ? Ty->getStructElementType(0) : Ty);
}

Value *makePair(LimbBuilder &B, Type *Ty, Value *First, Value *Second) {
  return B.CreateInsertValue(
      B.CreateInsertValue(Constant::getNullValue(Ty), First, 0), Second, 1);
}

static Value *oneLane(LimbBuilder &B, Instruction &I, Type *Ty, unsigned Lane) {
  auto *Call = dyn_cast<IntrinsicInst>(&I);
  SmallVector<Value *> Operands(Call ? Call->args() : I.operands());
  for (Value *&Operand : Operands)
    if (Operand->getType()->isVectorTy())
      Operand = B.CreateExtractElement(Operand, B.getInt32(Lane));
  if (Call)
    return B.CreateIntrinsic(Ty, Call->getIntrinsicID(), Operands,
                             isa<FPMathOperator>(I) ? &I : nullptr);
  Instruction *Copy = I.clone();
  Copy->mutateType(Ty);
  for (auto [At, Operand] : enumerate(Operands))
    Copy->setOperand(At, Operand);
  return B.Insert(Copy);
}

Value *scalarize(LimbBuilder &B, Instruction &I) {
  FixedVectorType *Ty = vectorResultOf(I);
  bool HasFlags = Ty != I.getType();
  Type *LaneTy = Ty->getElementType();
  if (HasFlags)
    LaneTy = StructType::get(LaneTy, B.getInt1Ty());
  Value *Vector = PoisonValue::get(Ty);
  Value *Flags = PoisonValue::get(CmpInst::makeCmpResultType(Ty));
  for (unsigned At = 0; At < Ty->getNumElements(); ++At) {
    Value *Lane = oneLane(B, I, LaneTy, At);
    if (HasFlags) {
      Flags = B.CreateInsertElement(Flags, B.CreateExtractValue(Lane, 1),
                                    B.getInt32(At));
      Lane = B.CreateExtractValue(Lane, 0);
    }
    Vector = B.CreateInsertElement(Vector, Lane, B.getInt32(At));
  }
  return HasFlags ? makePair(B, I.getType(), Vector, Flags) : Vector;
}

} // namespace spirv_legalize
