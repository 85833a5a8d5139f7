// Accesses a pointer in memory as a number, which has no pointee type.

#ifndef SPIRV_LEGALIZE_WORKAROUNDS_POINTERASNUMBER_H
#define SPIRV_LEGALIZE_WORKAROUNDS_POINTERASNUMBER_H

#include "Limbs/LimbBuilder.h"
#include "Target/Legality.h"

namespace spirv_legalize {

/// The type of the alloca, global or byval argument that starts at Address, if
/// one does.
llvm::Type *variableTypeAt(llvm::Value *Address);

llvm::Value *loadAsNumber(const Legality &Types, LimbBuilder &B,
                          llvm::Instruction &Load);

} // namespace spirv_legalize

#endif
