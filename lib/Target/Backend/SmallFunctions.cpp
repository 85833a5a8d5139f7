// The back end declares and translates each global variable again in every
// function. Unoptimized C++ has a constructor and a table for each class, so
// four times the classes would take sixteen times as long. In such a module,
// each small function that has only one call is inlined.

#include "Support/Functions.h"
#include "Target/Steps.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace spirv_legalize {

/// Of pairs of a function and a variable. Each takes some microseconds.
constexpr size_t MaxRepetitions = 4000;
constexpr unsigned MaxSmallInstructions = 40;

void inlineSmallFunctions(Job &J) {
  if (J.M.size() * J.M.global_size() <= MaxRepetitions)
    return;
  FunctionSet Small;
  for (Function &F : J.M)
    if (F.hasLocalLinkage() && F.hasOneUse() && !F.hasAddressTaken() &&
        !F.getName().starts_with("legalize.") &&
        F.getInstructionCount() <= MaxSmallInstructions)
      Small.insert(&F);
  // Callers come first, so that each body is copied once, even along a chain.
  SmallVector<CallBase *> Calls;
  for (Function *F : Small)
    if (auto *Call = cast<CallBase>(F->user_back());
        !Small.contains(Call->getFunction()))
      Calls.push_back(Call);
  while (!Calls.empty()) {
    CallBase &Call = *Calls.pop_back_val();
    Function &Caller = *Call.getFunction();
    InlineFunctionInfo Info;
    if (!Small.contains(Call.getCalledFunction()) ||
        !InlineFunction(Call, Info, false, nullptr, false).isSuccess())
      continue;
    J.markChanged(Caller);
    Calls.append(Info.InlinedCallSites);
  }
  eraseUnused(Small);
}

} // namespace spirv_legalize
