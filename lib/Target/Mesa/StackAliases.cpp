// Mesa remembers what it has stored through a pointer whose variable it cannot
// see, and does not forget it at a direct store to a private variable. So a
// variable whose address may take such a way is never accessed directly. Its
// address passes through an `and` that changes no bit, and that only Mesa
// keeps.

#include "Kernel/Builtins.h"
#include "Kernel/Device.h"
#include "Kernel/Effects.h"
#include "Kernel/Marks.h"
#include "Support/Functions.h"
#include "Target/Mesa/MesaAddresses.h"
#include "Target/Steps.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

/// Mesa inlines every call, and puts a variable that is set once into a
/// register.
static bool losesItsVariable(Value &Variable) {
  PointerUses Uses(Variable);
  return (Uses.Escapes || Uses.IsMerged) &&
         none_of(Variable.users(), [](User *By) {
           return cast<Instruction>(By)->getMetadata(FoldedAwayMark);
         });
}

void hideAliasedVariables(Job &J) {
  // Mesa cannot enqueue, and the translator must see a block's own variable.
  if (J.Target.LimbBits < 32 || any_of(J.M, isEnqueuedBlock))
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
