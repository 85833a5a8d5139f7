// Finds the uses of images that the emitter cannot express.

#ifndef SPIRV_LEGALIZE_VERIFY_IMAGEREFUSALS_H
#define SPIRV_LEGALIZE_VERIFY_IMAGEREFUSALS_H

#include "Verify/TypeRefusals.h"
#include "llvm/IR/Instructions.h"

namespace spirv_legalize {

Verdict refusalOfImageCall(const Job &J, llvm::CallInst &Call);

} // namespace spirv_legalize

#endif
