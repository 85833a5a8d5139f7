// Mesa remembers what it has stored through a pointer whose variable it cannot
// see, and does not forget it at a direct store to a private variable. So a
// variable whose address may take such a way is never accessed directly. Its
// address passes through an `and` that changes no bit, and that only Mesa
// keeps.

#include "Support/Functions.h"
#include "Target/Builtins.h"
#include "Target/Device.h"
#include "Target/Marks.h"
#include "Workarounds/Mesa/MesaAddresses.h"
#include "Workarounds/Workarounds.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace spirv_legalize {

/// Mesa inlines every call, and puts a variable that is set once into a
/// register.
static bool losesItsVariable(Value &Variable) {
  SetVector<Value *> Addresses;
  Addresses.insert(&Variable);
  for (size_t At = 0; At < Addresses.size(); ++At)
    for (Use &U : Addresses[At]->uses()) {
      auto *By = cast<Instruction>(U.getUser());
      auto *Call = dyn_cast<CallInst>(By);
      if (isa<StoreInst>(By) && U.getOperandNo() == 0) {
        auto *Holder = dyn_cast<AllocaInst>(By->getOperand(1));
        if (!Holder || !isAllocaPromotable(Holder) ||
            count_if(Holder->users(),
                     [](User *Next) { return isa<StoreInst>(Next); }) > 1)
          return true;
        for (User *Next : Holder->users())
          if (isa<LoadInst>(Next))
            Addresses.insert(Next);
      } else if (isa<PHINode, SelectInst, ReturnInst>(By) ||
                 (isa<PtrToIntInst>(By) && !By->getMetadata(FoldedAwayMark))) {
        return true;
      } else if (isa<GetElementPtrInst, AddrSpaceCastInst, FreezeInst>(By)) {
        Addresses.insert(By);
      } else if (Function *Callee = Call ? Call->getCalledFunction() : nullptr;
                 Callee && !Call->isByValArgument(U.getOperandNo())) {
        if (!isProvided(*Callee))
          return true;
        if (!Callee->isDeclaration())
          Addresses.insert(Callee->getArg(U.getOperandNo()));
      }
    }
  return false;
}

void hideAliasedVariables(Job &J) {
  if (J.Target.LimbBits < 32)
    return;
  for (Function &F : J.M) {
    SmallVector<Value *> Variables;
    for (Argument &Parameter : F.args())
      if (Parameter.hasByValAttr() &&
          Parameter.getType()->getPointerAddressSpace() == PrivateSpace)
        Variables.push_back(&Parameter);
    for (Instruction &I : instructions(F))
      if (isa<AllocaInst>(I))
        Variables.push_back(&I);
    erase_if(Variables, [](Value *V) { return !losesItsVariable(*V); });
    if (Variables.empty())
      continue;
    J.markChanged(F);
    hoistAllocas(F.getEntryBlock());
    MesaAddresses Addresses(J.Types, F, PrivateSpace);
    for (Value *Variable : Variables) {
      SmallVector<Use *> Uses;
      for (Use &U : Variable->uses())
        if (!cast<Instruction>(U.getUser())->isLifetimeStartOrEnd())
          Uses.push_back(&U);
      auto *Late = dyn_cast<AllocaInst>(Variable);
      if (Late && !Late->isStaticAlloca())
        insertAfterDefinition(Addresses.B, Late);
      else
        Addresses.insertAtStart();
      Value *Hidden = Addresses.withoutBias(Variable);
      for (Use *U : Uses)
        *U = Hidden;
    }
  }
}

} // namespace spirv_legalize
