// The first step and the last: what cannot be lowered, and what was not.

#include "Check/Refusals.h"
#include "Lower/Steps.h"
#include "Prepare/Reachable.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

static void checkModuleHead(Job &J) {
  const DataLayout &DL = J.Types.ModuleLayout;
  if (DL.isBigEndian())
    J.Diags.error(nullptr, "the data layout is big-endian, and devices are not",
                  "compile for a little-endian target");
  if (DL.getPointerSizeInBits() < J.Types.indexType()->getBitWidth())
    J.Diags.error(nullptr,
                  "the data layout has no room for the target's pointers",
                  "a module with 32-bit pointers needs the triple spirv32");
  if (!J.M.getModuleInlineAsm().empty())
    J.Diags.error(nullptr,
                  "module-level inline assembly cannot be expressed in SPIR-V",
                  "remove it");
}

void diagnose(Job &J) {
  checkModuleHead(J);
  DenseSet<const Value *> Reachable = findReachable(J.M);
  for (GlobalVariable &Variable : J.M.globals())
    if (Reachable.contains(&Variable))
      checkVariable(J, Variable, J.Diags);
  for (Function &F : J.M) {
    // A declaration's problems show at its calls.
    if (Reachable.contains(&F) && !F.isDeclaration())
      checkFunctionHead(J, F, J.Diags);
    for (BasicBlock &Block : F)
      if (Reachable.contains(&Block))
        for (Instruction &I : Block)
          checkInstruction(J, I, J.Diags);
  }
}

void verifyLegal(Job &J) {
  for (Function &F : J.M)
    for (Instruction &I : instructions(F))
      if (J.Types.needsRewrite(I))
        J.Diags.error(
            &I, "this instruction is still illegal",
            "after the whole pipeline, this is a bug in spirv-legalize");
}

} // namespace spirv_legalize
