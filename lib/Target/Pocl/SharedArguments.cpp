// pocl gives all items one copy of a kernel's byval argument. A kernel that may
// write to it first makes its own.

#include "Kernel/Builtins.h"
#include "Kernel/Effects.h"
#include "Support/Functions.h"
#include "Target/Steps.h"

using namespace llvm;

namespace spirv_legalize {

static bool isOnlyRead(Value &Address) {
  PointerUses Uses(Address);
  return !Uses.Escapes && !Uses.IsWritten;
}

void copyWrittenArguments(Job &J) {
  IRBuilder<> B(J.M.getContext());
  for (Function &F : J.M)
    for (Argument &Parameter : F.args()) {
      if (!isKernel(F) || !Parameter.hasByValAttr() ||
          Parameter.getType() != B.getPtrTy() || isOnlyRead(Parameter))
        continue;
      Type *Ty = Parameter.getParamByValType();
      J.markRewritten("written argument", Ty);
      Align Alignment = Parameter.getParamAlign().value_or(
          J.Types.ModuleLayout.getABITypeAlign(Ty));
      insertAfterDefinition(B, &Parameter);
      Value *Copy = createAlloca(
          B, Ty, std::max(Alignment, J.Types.ModuleLayout.getABITypeAlign(Ty)));
      Parameter.replaceAllUsesWith(Copy);
      B.CreateMemCpy(
          Copy, Alignment, &Parameter, Alignment,
          ConstantInt::get(J.Types.indexType(),
                           J.Types.ModuleLayout.getTypeAllocSize(Ty)));
    }
}

} // namespace spirv_legalize
