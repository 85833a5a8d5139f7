#include "Lower/Constants.h"
#include "Lower/Replace.h"
#include "Lower/Steps.h"
#include "Support/Compat.h"
#include "Target/Device.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace spirv_legalize {

bool containsConstant(const Constant *C,
                      function_ref<bool(const Constant *)> IsWanted) {
  SmallVector<const Constant *> Work{C};
  SmallPtrSet<const Constant *, 8> Seen;
  while (!Work.empty()) {
    C = Work.pop_back_val();
    if (IsWanted(C))
      return true;
    if (isa<ConstantAggregate, ConstantExpr>(C))
      for (const Value *Operand : C->operands())
        if (Seen.insert(cast<Constant>(Operand)).second)
          Work.push_back(cast<Constant>(Operand));
  }
  return false;
}

Constant *withMembers(Type *Ty, ArrayRef<Constant *> Members) {
  if (auto *Struct = dyn_cast<StructType>(Ty))
    return ConstantStruct::get(Struct, Members);
  if (auto *Array = dyn_cast<ArrayType>(Ty))
    return ConstantArray::get(Array, Members);
  return ConstantVector::get(Members);
}

Constant *withoutUndef(Constant *C) {
  if (isa<UndefValue>(C))
    return C->getType()->isTargetExtTy() ? C
                                         : Constant::getNullValue(C->getType());
  if (!isa<ConstantAggregate>(C))
    return C;
  SmallVector<Constant *> Members;
  for (Value *Member : C->operands())
    Members.push_back(withoutUndef(cast<Constant>(Member)));
  return withMembers(C->getType(), Members);
}

bool isMishandledMember(const Profile &Target, const Constant *Member) {
  return isa<UndefValue>(Member) && (Member->getType()->isAggregateType() ||
                                     Target.suffers(Fault::UndefinedMembers));
}

static void defineMembers(Job &J) {
  auto IsUndefined = [&](const Constant *Part) {
    return isMishandledMember(J.Target, Part);
  };
  for (Function &F : J.M)
    for (Instruction &I : instructions(F))
      for (Use &Operand : I.operands())
        if (auto *C = dyn_cast<ConstantAggregate>(Operand);
            C && containsConstant(C, IsUndefined)) {
          J.markRewritten(I);
          Operand = withoutUndef(C);
        }
}

void expandConstantsIn(Function &F, ArrayRef<Constant *> Constants) {
  compat::convertToInstructions(Constants, F);
  // Edges from one block may each have got their own copy.
  for (BasicBlock &Block : F)
    for (PHINode &Phi : Block.phis()) {
      SmallDenseMap<BasicBlock *, Value *> First;
      for (auto [From, Incoming] :
           zip_equal(Phi.blocks(), Phi.incoming_values()))
        if (Value *Kept = First.try_emplace(From, Incoming).first->second,
            *Copy = Incoming;
            Copy != Kept) {
          Incoming = Kept;
          RecursivelyDeleteTriviallyDeadInstructions(Copy);
        }
    }
}

void expandConstantsUnless(
    Job &J, function_ref<bool(ConstantExpr &, Instruction &)> Keep) {
  for (Function &F : J.M)
    for (;;) {
      SetVector<Constant *> Wanted;
      for (Instruction &I : instructions(F))
        for (Value *Operand : I.operands())
          if (isa<ConstantExpr, ConstantAggregate>(Operand))
            containsConstant(
                cast<Constant>(Operand), [&](const Constant *Part) {
                  auto *Expression =
                      dyn_cast<ConstantExpr>(const_cast<Constant *>(Part));
                  if (Expression && (isa<ConstantAggregate>(Operand) ||
                                     !Keep(*Expression, I)))
                    Wanted.insert(Expression);
                  return false;
                });
      if (Wanted.empty())
        break;
      J.markChanged(F);
      expandConstantsIn(F, Wanted.getArrayRef());
    }
}

/// The clean-up folds a truncated address into one cast, which SPIR-V lacks.
static void widenAddressBits(Job &J) {
  replaceInstructions(
      J,
      [](Instruction &I) {
        return isa<PtrToIntInst>(I) && I.getType()->isIntegerTy(1) &&
               isa<Constant>(I.getOperand(0));
      },
      [](LimbBuilder &B, Instruction &I) {
        return B.CreateTrunc(
            B.Insert(new PtrToIntInst(I.getOperand(0), B.getInt32Ty())),
            I.getType());
      });
}

void expandConstants(Job &J) {
  defineMembers(J);
  const Legality &Types = J.Types;
  expandConstantsUnless(J, [&](ConstantExpr &Expression, Instruction &User) {
    if (!Types.isLegal(Expression.getType()))
      return false;
    if (auto *Address = dyn_cast<GEPOperator>(&Expression))
      return Types.isPortable(Address->getSourceElementType()) &&
             all_of(Address->indices(), [&](Value *Index) {
               return Types.isIndex(Index->getType());
             });
    if (Expression.getOpcode() == Instruction::PtrToInt)
      return Expression.getType() == Types.indexType() &&
             !Types.needsRewrite(User);
    // The step for address spaces sees to the other casts.
    return Expression.getOpcode() == Instruction::AddrSpaceCast &&
           Expression.getOperand(0)->getType()->getPointerAddressSpace() !=
               ConstantSpace &&
           Expression.getType()->getPointerAddressSpace() == GenericSpace;
  });
  widenAddressBits(J);
}

} // namespace spirv_legalize
