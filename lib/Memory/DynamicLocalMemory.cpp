// In HIP, all `extern __shared__` arrays are the same bytes, whose number the
// launch gives. OpenCL has such memory only as an argument. So each kernel that
// reaches one of them takes a last parameter, as chipStar's runtime expects:
//
//   @tile = external addrspace(3) global [0 x float]
//   define spir_kernel void @k() { store float 0.0, ptr addrspace(3) @tile ...
//   }
//
// becomes
//
//   define spir_kernel void @k(ptr addrspace(3) %shared) { ... }

#include "Kernel/Builtins.h"
#include "Kernel/Constants.h"
#include "Kernel/DeadCode.h"
#include "Kernel/Device.h"
#include "Kernel/KernelParameters.h"
#include "Kernel/PassDown.h"
#include "Memory/Steps.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

/// Any other declaration may be that of another module's array, and is refused.
static bool isSizedByLaunch(GlobalVariable &Array, const VariableSet &Named) {
  Type *Ty = Array.getValueType();
  return Array.isDeclaration() && Array.getAddressSpace() == LocalSpace &&
         !Array.use_empty() && Ty->isArrayTy() && !Ty->getArrayNumElements() &&
         !Named.contains(&Array) && any_of(*Array.getParent(), isKernel) &&
         none_of(functionsReaching(Array), [](Function *F) {
           return F->hasAddressTaken() || F->isVarArg();
         });
}

void lowerDynamicLocalMemory(Job &J) {
  if (none_of(J.M.globals(), [](GlobalVariable &Array) {
        return Array.isDeclaration() && Array.getAddressSpace() == LocalSpace;
      }))
    return;
  VariableSet Named = variablesInInitializers(J.M), Arrays;
  for (GlobalVariable &Array : J.M.globals())
    if (isSizedByLaunch(Array, Named))
      Arrays.insert(&Array);
  if (Arrays.empty())
    return;
  expandConstantsUnless(J, [&](ConstantExpr &Expression, Instruction &) {
    return !containsConstant(&Expression, [&](const Constant *Part) {
      return is_contained(Arrays, Part);
    });
  });
  Function *Shared = declarePlaceholder(J.M, Arrays[0]->getType());
  for (GlobalVariable *Array : Arrays) {
    J.markRewritten("dynamic local memory", Array->getValueType());
    replaceInEachFunction(J, *Array,
                          [&](LimbBuilder &B) { return B.CreateCall(Shared); });
  }
  passDown(*Shared, [&](Function &Kernel) {
    Function &New =
        appendKernelParameter(J, Kernel, LocalSpace, "shared", "uchar*");
    return New.getArg(New.arg_size() - 1);
  });
  removeDeadCode(J);
}

} // namespace spirv_legalize
