// Defines what all OpenCL SPIR-V devices have in common: the triples, the
// address spaces and the layout of memory.

#ifndef SPIRV_LEGALIZE_KERNEL_DEVICE_H
#define SPIRV_LEGALIZE_KERNEL_DEVICE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/IR/DerivedTypes.h"
#include "llvm/IR/Type.h"
#include "llvm/IR/Value.h"
#include "llvm/TargetParser/Triple.h"

namespace spirv_legalize {

enum AddressSpace : unsigned {
  PrivateSpace = 0,
  GlobalSpace = 1,
  ConstantSpace = 2,
  LocalSpace = 3,
  GenericSpace = 4,
  /// 5 and 6 belong to an Intel extension; 7 holds the built-in variables.
  InputSpace = 7,
  /// Where functions live under SPV_INTEL_function_pointers.
  CodeSpace = 9,
};

inline bool isOpenCLTarget(const llvm::Triple &Target) {
  return Target.isSPIR() || Target.getArch() == llvm::Triple::spirv32 ||
         Target.getArch() == llvm::Triple::spirv64;
}

/// A module that names no target counts as spirv64.
inline unsigned pointerBitsOf(const llvm::Triple &Target) {
  return Target.isArch32Bit() ? 32 : 64;
}

/// SPIR-V carries no data layout; this is the one that devices assume.
inline std::string deviceLayoutOf(const llvm::Triple &Target) {
  return std::string(pointerBitsOf(Target) == 32 ? "e-p:32:32" : "e") +
         "-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-"
         "v512:512-v1024:1024-G1";
}

/// Whether V is a pointer of one of OpenCL's five address spaces.
inline bool hasRegion(const llvm::Value *V) {
  return V->getType()->isPointerTy() &&
         V->getType()->getPointerAddressSpace() <= GenericSpace;
}

inline bool isGeneric(const llvm::Value *V) {
  return V->getType()->isPointerTy() &&
         V->getType()->getPointerAddressSpace() == GenericSpace;
}

} // namespace spirv_legalize

#endif
