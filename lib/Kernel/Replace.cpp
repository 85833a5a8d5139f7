#include "Kernel/Replace.h"
#include "Kernel/Constants.h"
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
  return dyn_cast<FixedVectorType>(isa<IntrinsicInst>(I) && Ty->isStructTy()
                                       ? Ty->getStructElementType(0)
                                       : Ty);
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
  bool IsPair = Ty != I.getType();
  Type *LaneTy = Ty->getElementType(),
       *SecondTy = IsPair ? I.getType()->getStructElementType(1) : Ty;
  if (IsPair)
    LaneTy = StructType::get(LaneTy, SecondTy->getScalarType());
  Value *First = PoisonValue::get(Ty), *Second = PoisonValue::get(SecondTy);
  for (unsigned At = 0; At < Ty->getNumElements(); ++At) {
    Value *Lane = oneLane(B, I, LaneTy, At);
    if (IsPair) {
      Second = B.CreateInsertElement(Second, B.CreateExtractValue(Lane, 1),
                                     B.getInt32(At));
      Lane = B.CreateExtractValue(Lane, 0);
    }
    First = B.CreateInsertElement(First, Lane, B.getInt32(At));
  }
  return IsPair ? makePair(B, I.getType(), First, Second) : First;
}

void limitAccessAlignments(Job &J, Align Limit) {
  replaceInstructions(
      J,
      [&](Instruction &I) {
        return isa<LoadInst, StoreInst>(I) && getLoadStoreAlignment(&I) > Limit;
      },
      [&](LimbBuilder &, Instruction &I) {
        if (auto *Load = dyn_cast<LoadInst>(&I))
          Load->setAlignment(Limit);
        else
          cast<StoreInst>(I).setAlignment(Limit);
        return &I;
      });
}

} // namespace spirv_legalize
