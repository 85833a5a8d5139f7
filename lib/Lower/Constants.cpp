#include "Lower/Constants.h"
#include "Lower/Steps.h"
#include "Target/Device.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/NoFolder.h"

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
                                     Target.has(Quirk::UndefinedMember));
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

/// One level; the operands of what it makes are left to the caller.
static SmallVector<Instruction *> expand(Constant *C, Instruction *Before) {
  IRBuilder<NoFolder> B(Before);
  auto *Expression = dyn_cast<ConstantExpr>(C);
  // The clean-up folds a truncated address back into one narrow cast.
  if (Expression && Expression->getOpcode() == Instruction::PtrToInt &&
      C->getType()->isIntegerTy(1)) {
    Value *Address = B.CreatePtrToInt(C->getOperand(0), B.getInt32Ty());
    return {cast<Instruction>(Address),
            cast<Instruction>(B.CreateTrunc(Address, C->getType()))};
  }
  if (Expression)
    return {B.Insert(Expression->getAsInstruction())};
  SmallVector<Instruction *> Made;
  Value *Whole = Constant::getNullValue(C->getType());
  for (auto [At, Member] : enumerate(C->operands())) {
    Whole = C->getType()->isVectorTy()
                ? B.CreateInsertElement(Whole, Member, B.getInt32(At))
                : B.CreateInsertValue(Whole, Member, At);
    Made.push_back(cast<Instruction>(Whole));
  }
  return Made;
}

void expandConstantsUnless(
    Job &J, function_ref<bool(ConstantExpr &, Instruction &)> Keep) {
  auto MustExpand = [&](Value *Operand, Instruction &User) {
    if (!isa<ConstantExpr, ConstantAggregate>(Operand))
      return false;
    return containsConstant(cast<Constant>(Operand), [&](const Constant *Part) {
      auto *Expression = dyn_cast<ConstantExpr>(const_cast<Constant *>(Part));
      return Expression &&
             (isa<ConstantAggregate>(Operand) || !Keep(*Expression, User));
    });
  };
  for (Function &F : J.M) {
    SmallVector<Instruction *> Work(make_pointer_range(instructions(F)));
    while (!Work.empty()) {
      Instruction *I = Work.pop_back_val();
      auto *Phi = dyn_cast<PHINode>(I);
      for (Use &Operand : I->operands()) {
        if (!MustExpand(Operand, *I))
          continue;
        J.markChanged(F);
        BasicBlock *From = Phi ? Phi->getIncomingBlock(Operand) : nullptr;
        SmallVector<Instruction *> Made =
            expand(cast<Constant>(Operand), Phi ? From->getTerminator() : I);
        if (Phi)
          Phi->setIncomingValueForBlock(From, Made.back());
        else
          Operand = Made.back();
        Work.append(Made);
      }
    }
  }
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
}

} // namespace spirv_legalize
