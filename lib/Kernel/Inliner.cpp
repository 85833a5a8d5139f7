#include "Kernel/Inliner.h"
#include "Kernel/Limits.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace spirv_legalize {

bool Inliner::inlineCalls(Function &Caller,
                          function_ref<bool(CallBase &)> IsWanted,
                          bool Repeats) {
  SmallVector<CallBase *> Calls;
  for (Instruction &I : instructions(Caller))
    if (auto *Call = dyn_cast<CallBase>(&I))
      Calls.push_back(Call);
  uint64_t Added = 0;
  // The last call first, so that no split moves much of a block.
  while (!Calls.empty()) {
    CallBase &Call = *Calls.pop_back_val();
    Function *Callee = Call.getCalledFunction();
    if (!Callee || Callee->isDeclaration() || Recursive.contains(Callee) ||
        J.IsTooLarge || !IsWanted(Call))
      continue;
    unsigned Size = Callee->getInstructionCount();
    if (Added + Size > MaxInlinedInstructions) {
      J.IsTooLarge = true;
      J.Diags.error(&Caller,
                    "inlining adds more than " + Twine(MaxInlinedInstructions) +
                        " instructions to this function",
                    "calls are inlined because " + Reason +
                        "; call such functions from fewer places");
      break;
    }
    InlineFunctionInfo Info;
    if (!InlineFunction(Call, Info, false, nullptr, false).isSuccess())
      continue;
    Added += Size;
    if (Repeats)
      Calls.append(Info.InlinedCallSites);
  }
  if (Added)
    J.markChanged(Caller);
  return Added;
}

bool Inliner::inlineOnce(Function &Caller,
                         function_ref<bool(CallBase &)> IsWanted) {
  return inlineCalls(Caller, IsWanted, /*Repeats=*/false);
}

void Inliner::flatten(ArrayRef<Function *> Callers,
                      const FunctionSet &Callees) {
  auto IsWanted = [&](CallBase &Call) {
    return Callees.contains(Call.getCalledFunction());
  };
  DenseSet<Function *> Flattened(Callers.begin(), Callers.end());
  // Work on a function that is about to go would be quadratic in a chain.
  auto Vanishes = [&](Function *F) {
    return Callees.contains(F) && F->hasLocalLinkage() &&
           !Recursive.contains(F) && !F->hasAddressTaken() &&
           all_of(callsTo(*F), [&](CallInst *Call) {
             return Flattened.contains(Call->getFunction());
           });
  };
  bool Inlined = false;
  for (Function *F :
       to_vector(make_filter_range(Callers, std::not_fn(Vanishes))))
    Inlined |= inlineCalls(*F, IsWanted, /*Repeats=*/true);
  if (Inlined)
    eraseUnused(Callees);
}

} // namespace spirv_legalize
