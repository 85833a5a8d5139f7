#include "Prepare/PointerFlow.h"
#include "Support/Functions.h"
#include "Support/Sources.h"
#include "Target/Builtins.h"
#include "Target/Device.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

static bool isPrivatePointer(const Value *V) {
  return V->getType()->isPointerTy() &&
         V->getType()->getPointerAddressSpace() == PrivateSpace;
}

bool isMisplaced(const Value *V) {
  return isa<GlobalVariable>(V) && isPrivatePointer(V) &&
         !V->getName().starts_with("llvm.") && !isInBuiltinVariable(V) &&
         cast<GlobalVariable>(V)->getSection() != "llvm.metadata";
}

Function *adaptableCallee(const Use &U) {
  auto *Call = dyn_cast<CallInst>(U.getUser());
  Function *Callee =
      Call ? dyn_cast<Function>(Call->getCalledOperand()) : nullptr;
  if (!Callee || U.getOperandNo() >= Callee->arg_size() ||
      Call->isByValArgument(U.getOperandNo()))
    return nullptr;
  return !Callee->isDeclaration() || isPrintf(*Callee) ? Callee : nullptr;
}

void PointerFlow::escape() {
  if (std::exchange(Escapes, true))
    return;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (isa<LoadInst, IntToPtrInst, AddrSpaceCastInst>(I) &&
          isPrivatePointer(&I))
        Reached.insert(&I);
}

void PointerFlow::follow(Use &U) {
  User *By = U.getUser();
  if (isa<GetElementPtrInst, PHINode, SelectInst, FreezeInst, BitCastInst>(By))
    Reached.insert(By);
  else if (isa<ReturnInst>(By))
    Reached.insert(cast<Instruction>(By)->getFunction());
  else if (Function *Callee = adaptableCallee(U))
    Reached.insert(Callee->getArg(U.getOperandNo()));
  else if (isa<PtrToIntInst, Constant>(By) ||
           (isa<StoreInst>(By) && U.getOperandNo() == 0) ||
           (isa<AddrSpaceCastInst>(By) &&
            By->getType()->getPointerAddressSpace() == GenericSpace))
    escape();
}

bool PointerFlow::hasPrivateSource(Value *V) const {
  SmallVector<Value *> Sources;
  for (Use *Source :
       isa<Function>(V) ? returnedBy(*cast<Function>(V)) : sourcesOf(*V))
    Sources.push_back(*Source);
  if (!isa<Constant>(V) || isa<GlobalVariable>(V))
    for (User *By : V->users())
      if (isa<ICmpInst>(By))
        append_range(Sources, By->operands());
  return isa<AddrSpaceCastInst>(V) || any_of(Sources, [&](Value *Source) {
           return isPrivatePointer(Source) && !isa<ConstantData>(Source) &&
                  !Reached.contains(Source);
         });
}

PointerFlow::PointerFlow(Module &M) : M(M) {
  for (GlobalVariable &Variable : M.globals())
    if (isMisplaced(&Variable)) {
      Variable.removeDeadConstantUsers();
      Reached.insert(&Variable);
    }
  // Where address space 0 is the flat one, front ends cast any pointer to it.
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (auto *Cast = dyn_cast<AddrSpaceCastInst>(&I))
        if (isPrivatePointer(Cast) &&
            Cast->getSrcAddressSpace() != GenericSpace)
          Reached.insert(Cast);
  for (size_t At = 0; At < Reached.size(); ++At) {
    if (auto *F = dyn_cast<Function>(Reached[At]))
      for (CallInst *Call : callsTo(*F))
        Reached.insert(Call);
    else
      for (Use &U : Reached[At]->uses())
        follow(U);
  }
  Mixes =
      Escapes || any_of(Reached, [&](Value *V) { return hasPrivateSource(V); });
}

} // namespace spirv_legalize
