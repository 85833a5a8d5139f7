// pocl puts barriers into a loop that it takes for uniform, and repeats a load
// in each region that uses its value. That is wrong if the address was written
// in between. It leaves a volatile load in place, so each load whose value may
// cross the edge of a loop becomes one: all outside loops, and those that
// outlive their iteration. A kernel that goes to pocl's other compiler needs
// none of this.

#include "Support/Functions.h"
#include "Target/Builtins.h"
#include "Target/Device.h"
#include "Workarounds/Pocl/WorkGroupCompiler.h"
#include "Workarounds/Workarounds.h"
#include "llvm/Analysis/CycleAnalysis.h"

#include <deque>

using namespace llvm;

namespace spirv_legalize {

/// Whether a value that is computed from the load is used after its loop.
static bool outlivesLoop(LoadInst &Load, const Cycle &Around) {
  SetVector<Instruction *> Derived;
  Derived.insert(&Load);
  for (size_t At = 0; At < Derived.size(); ++At)
    for (User *By : Derived[At]->users()) {
      auto *I = cast<Instruction>(By);
      if (!Around.contains(I->getParent()))
        return true;
      if (!isa<PHINode>(I))
        Derived.insert(I);
    }
  return false;
}

static bool readsSharedMemory(LoadInst &Load) {
  return is_contained({GlobalSpace, LocalSpace, GenericSpace},
                      Load.getPointerAddressSpace()) &&
         !isInBuiltinVariable(Load.getPointerOperand());
}

void pinLoopInputs(Job &J) {
  DenseMap<const BasicBlock *, const Cycle *> LoopOf;
  std::deque<CycleInfo> Cycles;
  for (Function &F : J.M) {
    if (F.size() < 2 || keepsOwnLoops(F))
      continue;
    Cycles.emplace_back().compute(F);
    for (BasicBlock &Block : F)
      LoopOf[&Block] = Cycles.back().getCycle(&Block);
  }
  FunctionSet AtRisk = functionsReaching(J.M, [&](Instruction &I) {
    return LoopOf.lookup(I.getParent()) || becomesLoop(I);
  });
  // An exported function may be linked into any kernel, unless the module has
  // its own.
  bool HasKernel = any_of(J.M, isKernel);
  AtRisk.remove_if([&](Function *F) {
    return HasKernel && (!isKernel(*F) || hasDecoyLoop(*F));
  });
  addCallees(AtRisk);
  for (Function *F : AtRisk)
    for (Instruction &I : instructions(*F)) {
      auto *Load = dyn_cast<LoadInst>(&I);
      const Cycle *Around = LoopOf.lookup(I.getParent());
      if (Load && !Load->isVolatile() && readsSharedMemory(*Load) &&
          (!Around || outlivesLoop(*Load, *Around))) {
        J.markRewritten("volatile load", Load->getType());
        Load->setVolatile(true);
      }
    }
}

} // namespace spirv_legalize
