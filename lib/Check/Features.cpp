// A module that needs what a named driver lacks is refused. Only what a kernel
// can reach counts, as the driver drops the rest.

#include "Check/Steps.h"
#include "Support/Functions.h"
#include "Target/Builtins.h"
#include "Target/Device.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

static bool isGeneric(const Value *V) {
  return V->getType()->isPointerTy() &&
         V->getType()->getPointerAddressSpace() == GenericSpace;
}

/// pocl builds its sub-group operations from barriers, so it has none of these.
static bool takesOnlyActiveLanes(const Instruction &I) {
  StringRef Name = calledBuiltin(I);
  if (Name.consume_front("__spirv_GroupNonUniform"))
    return !Name.starts_with("Shuffle") && Name != "Ballot";
  return Name.consume_front("sub_group_") &&
         (Name.starts_with("non_uniform_") || Name.starts_with("clustered_") ||
          Name == "elect" || Name == "broadcast_first");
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
  if (J.Target.names(Driver::Pocl) && takesOnlyActiveLanes(I))
    return Refusal{("pocl lacks the builtin '" + calledBuiltin(I) + "'").str(),
                   "use an operation that all items of the sub-group reach"};
  return std::nullopt;
}

void refuseMissingFeatures(Job &J) {
  if (J.Target.lacksGlobalVariables() &&
      J.Target.suffers(Fault::GlobalVariables))
    for (GlobalVariable &Variable : J.M.globals())
      if (Variable.getAddressSpace() == GlobalSpace &&
          Variable.hasInitializer())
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
