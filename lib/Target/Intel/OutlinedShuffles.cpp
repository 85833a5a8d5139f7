// Intel's CPU runtime gives wrong values for a shuffle in a function that it
// does not inline.

#include "Kernel/Builtins.h"
#include "Kernel/Inliner.h"
#include "Target/Steps.h"

using namespace llvm;

namespace spirv_legalize {

void inlineShuffles(Job &J) {
  FunctionSet Shuffling = functionsReaching(J.M, [](Instruction &I) {
    return calls<Builtin::Shuffle, Builtin::ShuffleXor, Builtin::IntelShuffle,
                 Builtin::IntelShuffleXor, Builtin::IntelShuffleUp,
                 Builtin::IntelShuffleDown>(I);
  });
  FunctionSet Opaque = Shuffling;
  Opaque.remove_if(
      [](Function *F) { return !F->hasFnAttribute(Attribute::NoInline); });
  if (!Opaque.empty())
    Inliner(J, "Intel's CPU runtime needs their shuffles inlined")
        .flatten(Shuffling.getArrayRef(), Opaque);
}

} // namespace spirv_legalize
