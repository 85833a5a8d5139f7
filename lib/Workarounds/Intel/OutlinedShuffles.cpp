// Intel's CPU runtime gives wrong values for a shuffle in a function that it
// does not inline.

#include "Lower/Inliner.h"
#include "Target/Builtins.h"
#include "Workarounds/Workarounds.h"

using namespace llvm;

namespace spirv_legalize {

void inlineShuffles(Job &J) {
  FunctionSet Shuffling = functionsReaching(J.M, [](Instruction &I) {
    return calledBuiltin(I).contains_insensitive("shuffle") && isCollective(I);
  });
  FunctionSet Opaque = Shuffling;
  Opaque.remove_if(
      [](Function *F) { return !F->hasFnAttribute(Attribute::NoInline); });
  if (!Opaque.empty())
    Inliner(J, "Intel's CPU runtime needs their shuffles inlined")
        .flatten(Shuffling.getArrayRef(), Opaque);
}

} // namespace spirv_legalize
