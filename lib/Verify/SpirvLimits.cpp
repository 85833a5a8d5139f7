// SPIR-V's universal limits. They are checked last, because lowerings add
// parameters and variables, and remove others.

#include "Kernel/Limits.h"
#include "Verify/Steps.h"
#include "llvm/IR/TypeFinder.h"

using namespace llvm;

namespace spirv_legalize {

void checkSpirvLimits(Job &J) {
  auto Check = [&](const Value *At, const Twine &Holder, uint64_t Count,
                   StringRef Parts, unsigned Limit, StringRef Hint) {
    if (Count > Limit)
      J.Diags.error(At,
                    Holder + " has " + Twine(Count) + " " + Parts +
                        ", and SPIR-V allows " + Twine(Limit),
                    Hint);
  };
  for (Function &F : J.M)
    Check(&F, "the function", F.arg_size(), "parameters", MaxParameters,
          "pass them in a struct");
  Check(nullptr, "the module", J.M.global_size(), "variables",
        MaxGlobalVariables, "gather them in arrays");
  TypeFinder Structs;
  Structs.run(J.M, /*onlyNamed=*/false);
  for (StructType *Ty : Structs)
    Check(nullptr, "the type " + describe(Ty), Ty->getNumElements(), "members",
          MaxStructMembers, "gather them in arrays");
}

} // namespace spirv_legalize
