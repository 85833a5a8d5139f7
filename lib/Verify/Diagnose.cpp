// Reports what cannot be compiled. The limits are checked at the start of the
// pipeline, and everything else at the end of the flatten stage.

#include "Support/Reachable.h"
#include "Verify/Refusals.h"
#include "Verify/Steps.h"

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

static void reportReachable(Job &J, bool OfLimits) {
  auto Report = [&](Value &At, const Verdict &Found) {
    if (Found && Found->IsLimit == OfLimits)
      J.Diags.error(&At, *Found);
  };
  DenseSet<const Value *> Reachable = findReachable(J.M);
  for (GlobalVariable &Global : J.M.globals())
    if (Reachable.contains(&Global))
      Report(Global, refusalOfGlobal(J, Global));
  for (Function &F : J.M) {
    // A declaration's problems show at its calls.
    if (Reachable.contains(&F) && !F.isDeclaration())
      Report(F, refusalOfSignature(F));
    for (BasicBlock &Block : F)
      if (Reachable.contains(&Block))
        for (Instruction &I : Block)
          Report(I,
                 OfLimits ? refusalOfTypes(J, I) : refusalOfInstruction(J, I));
  }
}

void checkLimits(Job &J) {
  reportReachable(J, /*OfLimits=*/true);
  J.IsTooLarge = J.Diags.failed();
}

void refuseUnsupported(Job &J) {
  checkModuleHead(J);
  reportReachable(J, /*OfLimits=*/false);
}

} // namespace spirv_legalize
