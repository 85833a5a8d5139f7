// Gives a kernel one barrier, at which the items that have ended wait for the
// rest without running any of their code:
//
//   for (state = start;;) {
//     switch (state) {
//     case start: ... state = after; break;   // in place of a barrier
//     case after: ... state = ended; break;   // in place of a return
//     }
//     if (!any(state != ended)) return;
//   }

#ifndef SPIRV_LEGALIZE_WORKGROUP_BARRIERLOOP_H
#define SPIRV_LEGALIZE_WORKGROUP_BARRIERLOOP_H

#include "Kernel/Job.h"

namespace spirv_legalize {

/// Whether I is a barrier of the work-group that orders no more than the
/// loop's.
bool isPlainBarrier(const llvm::Instruction &I);

/// All the kernel's waits must be plain barriers in its own body.
void waitInOneLoop(Job &J, llvm::Function &Kernel);

} // namespace spirv_legalize

#endif
