// Computes an aligned address inside a larger variable.

#ifndef SPIRV_LEGALIZE_KERNEL_ALIGNBYHAND_H
#define SPIRV_LEGALIZE_KERNEL_ALIGNBYHAND_H

#include "Kernel/Job.h"
#include "Kernel/Legality.h"
#include "Kernel/LimbBuilder.h"

namespace spirv_legalize {

/// What OpenCL promises for a buffer, and what pocl gives a variable.
constexpr llvm::Align KeptAlignment = llvm::Align::Constant<128>();

/// Replaces a variable of local memory, or one that starts as zeros. No
/// initializer may hold its address.
void alignByHand(Job &J, llvm::GlobalVariable &Old);

inline llvm::Type *roomFor(uint64_t Size, llvm::Align Alignment,
                           LimbBuilder &B) {
  return llvm::ArrayType::get(B.getInt8Ty(), Size + Alignment.value() - 1);
}

inline llvm::Value *alignInside(const Legality &Types, LimbBuilder &B,
                                llvm::Value *Room, llvm::Align Alignment) {
  llvm::Value *Address =
      B.Insert(new llvm::PtrToIntInst(Room, Types.indexType()));
  return B.CreateGEP(B.getInt8Ty(), Room,
                     B.CreateAnd(B.CreateNeg(Address), Alignment.value() - 1));
}

} // namespace spirv_legalize

#endif
