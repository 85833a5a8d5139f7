// A module that needs what a named driver lacks is refused. Only what a kernel
// can reach counts, as the driver drops the rest.

#include "Kernel/Builtins.h"
#include "Kernel/Device.h"
#include "Kernel/Marks.h"
#include "Support/Functions.h"
#include "Verify/Steps.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

static bool isGeneric(const Value *V) {
  return V->getType()->isPointerTy() &&
         V->getType()->getPointerAddressSpace() == GenericSpace;
}

static Verdict refusalOfFeature(const Job &J, Instruction &I) {
  constexpr StringLiteral Hint =
      "a pointer becomes generic if it is kept in memory or may lead to "
      "several kinds of "
      "memory; optimize the module, so that fewer are";
  if (J.Target.names(Driver::Mesa) &&
      J.Target.suffers(Fault::GenericPointers) &&
      (isGeneric(&I) || any_of(I.operand_values(), isGeneric)))
    return Refusal{"the module needs generic pointers, which Mesa lacks",
                   Hint.str()};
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
      if (Variable.getAddressSpace() == GlobalSpace &&
          Variable.hasInitializer() && !Variable.getMetadata(FailureCountMark))
        J.Diags.error(
            &Variable,
            "the module needs variables in global memory, which Mesa lacks",
            "pass the data as a buffer; a constant is there if it holds "
            "addresses, or if its own address "
            "is kept in memory");
  FunctionSet Reached = functionsBelowKernels(J.M);
  for (Function *F : Reached)
    for (Instruction &I : instructions(*F))
      if (Verdict Found = refusalOfFeature(J, I))
        J.Diags.error(&I, *Found);
}

} // namespace spirv_legalize
