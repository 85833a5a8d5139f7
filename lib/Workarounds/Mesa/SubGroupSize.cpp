// Mesa answers get_sub_group_size with the size of a full sub-group, also in
// the last one of a work-group that this size does not divide.

#include "Lower/Replace.h"
#include "Target/Builtins.h"
#include "WorkGroup/Collectives.h"
#include "Workarounds/SubGroupSizes.h"
#include "Workarounds/Workarounds.h"

using namespace llvm;

namespace spirv_legalize {

void computeSubGroupSize(Job &J) {
  replaceInstructions(
      J,
      [](Instruction &I) {
        return queriedVariable(I) == "SubgroupSize" && !isGuarded(I);
      },
      [&](LimbBuilder &B, Instruction &) { return countLanes(J, B); });
}

} // namespace spirv_legalize
