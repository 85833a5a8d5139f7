// Reads the kernels' signatures from a SPIR-V module.

#ifndef SPIRV_LEGALIZE_RUNTIME_CHECK_RUNNER_KERNELS_H
#define SPIRV_LEGALIZE_RUNTIME_CHECK_RUNNER_KERNELS_H

#include "Launch/Launch.h"

namespace spirv_run {

struct Kernel {
  std::string Name;
  std::vector<Parameter> Parameters;
  /// How its state argument starts, which is not among the parameters. Empty if
  /// it has none.
  Bytes State;
  std::optional<Extent> RequiredLocal;
  /// 0 if the kernel requires none.
  size_t RequiredSubGroupSize = 0;
};

/// An empty name picks the only kernel, or else the only one that takes so many
/// arguments.
Result<Kernel> findKernel(const Bytes &Module, const std::string &Path,
                          const std::string &Name, size_t Arguments);

bool hasAtomics(const Bytes &Module);

/// 32 or 64.
unsigned addressBitsOf(const Bytes &Module);

} // namespace spirv_run

#endif
