// The memory that a kernel sees.

#ifndef SPIRV_LEGALIZE_RUNTIME_CHECK_HOST_MEMORY_H
#define SPIRV_LEGALIZE_RUNTIME_CHECK_HOST_MEMORY_H

#include "llvm/IR/DataLayout.h"

#include <map>
#include <string>

namespace spirv_run {

/// Nothing is freed: the process ends after one launch.
class Memory {
public:
  explicit Memory(const llvm::DataLayout &DL);

  /// Zeros between two guard pages, at an address that fits the module's
  /// pointers. Running out is a fatal error.
  uint8_t *allocate(uint64_t Size, llvm::Align Alignment, std::string Name);

  /// Empty if the bytes lie within one block, and otherwise where they do.
  std::string describeOverrun(uint64_t Address, uint64_t Size) const;

private:
  /// Where to ask for the next block; 0 if any address fits.
  uint64_t NextLow = 0;
  struct Block {
    uint64_t Start, Size;
    std::string Name;
  };
  /// By the end of the upper guard page.
  std::map<uint64_t, Block> Blocks;
};

} // namespace spirv_run

#endif
