// The steps for floats that the device lacks. Afterwards such a value is only
// moved and cast to its bits, and the type rewrite makes an integer of it.

#ifndef SPIRV_LEGALIZE_FLOATS_STEPS_H
#define SPIRV_LEGALIZE_FLOATS_STEPS_H

#include "Lower/Replace.h"
#include "Support/Diagnostics.h"
#include "Target/Job.h"

namespace spirv_legalize {

void lowerFloatBuiltins(Job &J);
void widenFloats(Job &J);
void emulateFloats(Job &J);

/// Emulates these operations, whatever their type.
void emulate(Job &J, InstructionTest IsWanted);

/// The builtin that I calls, by its name in OpenCL C.
llvm::StringRef plainName(const llvm::Instruction &I);

/// The intrinsic or instruction that a call of one of OpenCL's exact builtins
/// stands for.
llvm::Value *lowerFloatBuiltin(LimbBuilder &B, llvm::Instruction &Call);

/// Whether I has a result or an operand of such a type.
bool touchesEmulatedFloat(const Job &J, const llvm::Instruction &I);

/// For a call of an intrinsic or a builtin.
Verdict refusalOfEmulation(const Job &J, llvm::CallInst &Call);

} // namespace spirv_legalize

#endif
