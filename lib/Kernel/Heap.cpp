#include "Kernel/Heap.h"
#include "Kernel/Builtins.h"
#include "Kernel/Effects.h"
#include "Support/Functions.h"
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

/// Across a barrier, a driver for a CPU keeps the private memory of a whole
/// work-group on one thread's stack.
unsigned heapSizeFor(const Job &J) {
  if (J.Target.HeapSize)
    return J.Target.HeapSize;
  return functionsReaching(J.M, isCollective).empty() ? 32 << 10 : 4 << 10;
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
