// The memory that a kernel sees.

#ifndef SPIRV_LEGALIZE_RUNTIME_CHECK_HOST_MEMORY_H
#define SPIRV_LEGALIZE_RUNTIME_CHECK_HOST_MEMORY_H

#include "llvm/IR/DataLayout.h"

namespace spirv_run {

/// Nothing is freed: the process ends after one launch.
class Memory {
public:
  explicit Memory(const llvm::DataLayout &DL);

  /// Zeros between two guard pages, at an address that fits the module's
  /// pointers. Running out is a fatal error.
  uint8_t *allocate(uint64_t Size, llvm::Align Alignment);

private:
  /// Where to ask for the next block; 0 if any address fits.
  uint64_t NextLow = 0;
};

} // namespace spirv_run

#endif
