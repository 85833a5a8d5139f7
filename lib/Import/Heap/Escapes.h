// A heap in private memory has no address that another work-item or the host
// could use. This finds the instructions at which one would get such an
// address.

#ifndef SPIRV_LEGALIZE_IMPORT_HEAP_ESCAPES_H
#define SPIRV_LEGALIZE_IMPORT_HEAP_ESCAPES_H

#include "llvm/IR/Module.h"

namespace spirv_legalize {

struct HeapEscape {
  llvm::Instruction *At;
  /// Completes "a pointer into the work-item's heap ...".
  llvm::StringRef How;
};

llvm::SmallVector<HeapEscape> findHeapEscapes(llvm::Module &M,
                                              bool IsLinkedLater);

} // namespace spirv_legalize

#endif
