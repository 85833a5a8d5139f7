#include "Kernel/Constants.h"
#include "Support/Compat.h"
#include "llvm/ADT/SetVector.h"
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

VariableSet variablesInInitializers(Module &M) {
  VariableSet Found;
  for (GlobalVariable &Variable : M.globals())
    if (Variable.hasInitializer() && !Variable.getName().starts_with("llvm."))
      containsConstant(Variable.getInitializer(), [&](const Constant *Part) {
        if (const auto *Named = dyn_cast<GlobalVariable>(Part))
          Found.insert(const_cast<GlobalVariable *>(Named));
        return false;
      });
  return Found;
}

void replaceInEachFunction(Job &J, GlobalVariable &Variable,
                           function_ref<Value *(LimbBuilder &)> Compute,
                           function_ref<bool(Use &)> Keep) {
  DenseMap<Function *, Value *> Addresses;
  for (Use *U : to_vector(make_pointer_range(Variable.uses()))) {
    auto *By = dyn_cast<Instruction>(U->getUser());
    if (!By || (Keep && Keep(*U)))
      continue;
    Value *&Address = Addresses[By->getFunction()];
    if (!Address) {
      J.markChanged(*By->getFunction());
      LimbBuilder B(J.M.getContext());
      B.SetInsertPointPastAllocas(By->getFunction());
      Address = Compute(B);
    }
    *U = Address;
  }
}

} // namespace spirv_legalize
