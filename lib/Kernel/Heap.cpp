#include "Kernel/Heap.h"
#include "Kernel/Builtins.h"
#include "Kernel/Effects.h"
#include "llvm/Analysis/CFG.h"

using namespace llvm;

namespace spirv_legalize {

/// Only a phi, a variable or memory can carry an address to a later iteration.
static bool mayOutliveIteration(AllocaInst &Object) {
  PointerUses Uses(Object);
  return Uses.mayComeBack() || any_of(Uses.Derived, [&](Value *V) {
           return isa<PHINode>(V) &&
                  cast<PHINode>(V)->getFunction() == Object.getFunction();
         });
}

bool needsGrowingStack(const Job &J, AllocaInst &Variable) {
  if (!isa<ConstantInt>(Variable.getArraySize()))
    return !J.Target.supports(Feature::VariableAllocas) &&
           !isSpecConstant(*Variable.getArraySize());
  BasicBlock *Block = Variable.getParent();
  return !Block->isEntryBlock() &&
         any_of(successors(Block),
                [&](BasicBlock *Next) {
                  return isPotentiallyReachable(Next, Block);
                }) &&
         mayOutliveIteration(Variable);
}

} // namespace spirv_legalize
