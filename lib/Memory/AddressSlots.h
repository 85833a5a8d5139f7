// Finds the parts of an initializer that depend on the address of a variable.

#ifndef SPIRV_LEGALIZE_MEMORY_ADDRESSSLOTS_H
#define SPIRV_LEGALIZE_MEMORY_ADDRESSSLOTS_H

#include "llvm/IR/Constants.h"
#include "llvm/IR/DataLayout.h"

namespace spirv_legalize {

struct AddressSlot {
  uint64_t Offset;
  /// A pointer, or a number that is computed from one.
  llvm::Constant *Address;
};

bool holdsAddress(const llvm::Constant *C);

llvm::SmallVector<AddressSlot> addressesIn(const llvm::DataLayout &DL,
                                           llvm::Constant *C);

llvm::Constant *replaceAddresses(
    llvm::Constant *C,
    llvm::function_ref<llvm::Constant *(llvm::Type *)> Replacement);

} // namespace spirv_legalize

#endif
