// Mesa answers get_sub_group_size with the size of a full sub-group, also in
// the last one of a work-group that this size does not divide.

#include "Kernel/Builtins.h"
#include "Kernel/Collectives.h"
#include "Kernel/Replace.h"
#include "Target/Steps.h"
#include "Target/SubGroupSizes.h"

using namespace llvm;

namespace spirv_legalize {

void computeSubGroupSize(Job &J) {
  replaceInstructions(
      J,
      [](Instruction &I) {
        return queries<Builtin::SubGroupSize>(I) && !isGuarded(I);
      },
      [&](LimbBuilder &B, Instruction &) { return countLanes(J, B); });
}

} // namespace spirv_legalize
