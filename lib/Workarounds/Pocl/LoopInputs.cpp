// pocl vectorizes a loop across work-items, and in each iteration repeats the
// loads before the loop. That is wrong if the loop stores there, and slower
// than wide arithmetic if not. It leaves a volatile load in place.

#include "Target/Builtins.h"
#include "Target/Device.h"
#include "Workarounds/Workarounds.h"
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

void pinLoopInputs(Job &J) {
  for (Function &F : J.M) {
    if (F.size() < 2)
      continue;
    for (Instruction *I : inputsOfLoops(F))
      if (auto *Load = dyn_cast<LoadInst>(I);
          Load && !Load->isVolatile() &&
          Load->getPointerAddressSpace() == GlobalSpace &&
          !isInBuiltinVariable(Load->getPointerOperand())) {
        J.markRewritten("volatile load", Load->getType());
        Load->setVolatile(true);
      }
  }
}

} // namespace spirv_legalize
