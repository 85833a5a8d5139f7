#include "Kernel/DeadCode.h"
#include "Support/Reachable.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace spirv_legalize {

/// An unused declaration is harmless if the emitters can spell its type.
static bool mayStay(const Job &J, GlobalValue &Global) {
  auto *F = dyn_cast<Function>(&Global);
  return F && J.wasUnused(*F) &&
         all_of(F->getFunctionType()->subtypes(), [&](Type *Ty) {
           return !Ty->isAggregateType() && !isLongFloat(Ty) &&
                  !Ty->getScalarType()->isBFloatTy() && J.Types.isNative(Ty);
         });
}

void removeDeadCode(Job &J) {
  for (Function &F : J.M)
    if (!F.isDeclaration() && EliminateUnreachableBlocks(F))
      J.markChanged(F);
  DenseSet<const Value *> Reachable = findReachable(J.M);
  SmallVector<GlobalValue *> Dead;
  for (GlobalValue &Global : J.M.global_values())
    if (!Reachable.contains(&Global) && !mayStay(J, Global))
      Dead.push_back(&Global);
  for (GlobalValue *Global : Dead) {
    // A declaration is mostly left over from a call that has been counted.
    if (isa<Function>(Global) && Global->isDeclaration())
      J.markChanged(cast<Function>(*Global));
    else
      J.markRewritten("unused global", Global->getType());
    // The `inline_history` of a call may name null, but not poison.
    if (isa<Function>(Global))
      ValueAsMetadata::handleDeletion(Global);
    Global->replaceAllUsesWith(PoisonValue::get(Global->getType()));
    Global->eraseFromParent();
  }
}

} // namespace spirv_legalize
