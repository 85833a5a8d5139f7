// A module that needs what a named driver lacks is refused. Only what a kernel
// can reach counts, as the driver drops the rest.

#include "Kernel/Builtins.h"
#include "Kernel/OptionalFeatures.h"
#include "Support/Functions.h"
#include "Verify/Steps.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

constexpr StringLiteral NoWindows =
    "address windows stand in for them only in a module that has a kernel, "
    "64-bit pointers and limbs, no function pointers, and no generic parameter "
    "of a kernel";

static Verdict refusalOfFeature(const Job &J, Instruction &I) {
  if (J.Target.names(Driver::Mesa) &&
      J.Target.suffers(Fault::GenericPointers) && involvesGeneric(I))
    return Refusal{"the module needs generic pointers, which Mesa lacks",
                   NoWindows.str()};
  // pocl builds its sub-group operations from barriers, which all lanes must
  // reach.
  if (J.Target.names(Driver::Pocl) &&
      calls<Builtin::ActiveAdd, Builtin::ActiveBroadcast,
            Builtin::OtherActiveOperation>(I))
    return Refusal{("pocl lacks the builtin '" +
                    displayName(*cast<CallInst>(I).getCalledFunction()) + "'")
                       .str(),
                   "use an operation that all items of the sub-group reach"};
  return std::nullopt;
}

void refuseMissingFeatures(Job &J) {
  if (J.Target.lacksGlobalVariables() &&
      J.Target.suffers(Fault::GlobalVariables))
    for (GlobalVariable &Variable : J.M.globals())
      if (isInGlobalMemory(Variable))
        J.Diags.error(
            &Variable,
            "the module needs variables in global memory, which Mesa lacks",
            NoWindows);
  FunctionSet Reached = functionsBelowKernels(J.M);
  for (Function *F : Reached)
    for (Instruction &I : instructions(*F))
      if (Verdict Found = refusalOfFeature(J, I))
        J.Diags.error(&I, *Found);
}

} // namespace spirv_legalize
