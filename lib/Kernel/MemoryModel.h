// SPIR-V's numbers for scopes and memory semantics. The passes build without
// the SPIR-V headers.

#ifndef SPIRV_LEGALIZE_KERNEL_MEMORYMODEL_H
#define SPIRV_LEGALIZE_KERNEL_MEMORYMODEL_H

#include "llvm/IR/Constants.h"

namespace spirv_legalize {

enum MemoryScope : uint32_t {
  CrossDevice,
  Device,
  Workgroup,
  Subgroup,
  Invocation
};

enum Semantics : uint32_t {
  Relaxed = 0,
  Acquire = 0x2,
  Release = 0x4,
  AcquireRelease = 0x8,
  SequentiallyConsistent = 0x10,
  WorkgroupMemory = 0x100,
  CrossWorkgroupMemory = 0x200,
  ImageMemory = 0x800
};

/// OpenCL C's `cl_mem_fence_flags`.
enum FenceFlags : uint32_t { LocalFence = 1, GlobalFence = 2, ImageFence = 4 };

/// Indexed by MemoryScope. LLVM's own system scope has the empty name, and may
/// become Device; a kernel that spells out the widest scope keeps it.
inline constexpr llvm::StringLiteral ScopeNames[] = {
    "all_svm_devices", "device", "workgroup", "subgroup", "singlethread"};

/// Empty unless V, which is a `memory_scope` of OpenCL C, is a constant.
inline std::optional<MemoryScope> scopeOfOpenCL(const llvm::Value *V) {
  constexpr MemoryScope Scopes[] = {Invocation, Workgroup, Device, CrossDevice,
                                    Subgroup};
  const auto *Known = llvm::dyn_cast<llvm::ConstantInt>(V);
  return Known ? std::optional(Scopes[Known->getLimitedValue(4)])
               : std::nullopt;
}

} // namespace spirv_legalize

#endif
