// pocl vectorizes a loop across work-items, and on every turn gathers again
// what was loaded before the loop. That takes longer than the wide arithmetic
// does. It leaves a volatile load in place.

#include "Lower/Steps.h"
#include "Target/Builtins.h"
#include "Target/Device.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

/// What is computed once, outside all loops, for use on every turn of one.
static SetVector<Instruction *> inputsOfLoops(Function &F) {
  LoopInfo Loops{DominatorTree(F)};
  SetVector<Instruction *> Inputs;
  auto AddOperands = [&](Instruction &I) {
    if (!isa<PHINode>(I))
      for (Value *Operand : I.operands())
        if (auto *Input = dyn_cast<Instruction>(Operand);
            Input && !Loops.getLoopFor(Input->getParent()))
          Inputs.insert(Input);
  };
  for (Instruction &I : instructions(F))
    if (Loops.getLoopFor(I.getParent()))
      AddOperands(I);
  for (size_t At = 0; At < Inputs.size(); ++At)
    AddOperands(*Inputs[At]);
  return Inputs;
}

void lowerLoopInputs(Job &J) {
  for (Function &F : J.M) {
    if (F.size() < 2 || !J.changed(F))
      continue;
    for (Instruction *I : inputsOfLoops(F))
      if (auto *Load = dyn_cast<LoadInst>(I);
          Load && Load->getPointerAddressSpace() == GlobalSpace &&
          !isInBuiltinVariable(Load->getPointerOperand()))
        Load->setVolatile(true);
  }
}

} // namespace spirv_legalize
