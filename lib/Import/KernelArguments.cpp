// OpenCL lets a kernel take no private or generic pointer. The host can only
// mean a buffer, so such a parameter becomes a global pointer.

#include "Import/Steps.h"
#include "Kernel/Builtins.h"
#include "Kernel/Device.h"
#include "Support/Functions.h"
#include "Support/Signatures.h"

using namespace llvm;

namespace spirv_legalize {

static bool isForbidden(const Argument &Parameter) {
  return Parameter.getType()->isPointerTy() &&
         !Parameter.hasPointeeInMemoryValueAttr() &&
         is_contained({PrivateSpace, GenericSpace},
                      Parameter.getType()->getPointerAddressSpace());
}

void convertKernelArguments(Job &J) {
  IRBuilder<> B(J.M.getContext());
  for (Function &F : make_early_inc_range(J.M)) {
    // The kernel of a block takes the block's generic address from the device.
    if (!isKernel(F) || F.isDeclaration() || F.hasAddressTaken() ||
        none_of(F.args(), isForbidden))
      continue;
    SmallVector<Type *> Params;
    for (Argument &Parameter : F.args())
      Params.push_back(isForbidden(Parameter) ? B.getPtrTy(GlobalSpace)
                                              : Parameter.getType());
    SignatureChange Change(F,
                           FunctionType::get(F.getReturnType(), Params, false));
    J.markChanged(Change.New);
    for (auto [From, To] : Change.Retyped) {
      J.markRewritten("kernel argument", From->getType());
      insertAfterDefinition(B, To);
      From->replaceAllUsesWith(B.CreateAddrSpaceCast(To, From->getType()));
    }
  }
}

} // namespace spirv_legalize
