// Reads the parts of the device's library, whose source is in lib/Runtime.

#ifndef SPIRV_LEGALIZE_IMPORT_LIBRARY_BITCODE_H
#define SPIRV_LEGALIZE_IMPORT_LIBRARY_BITCODE_H

#include "Kernel/Job.h"
#include "llvm/IR/Module.h"

namespace spirv_legalize {

enum class LibraryPart {
  /// What any module may call. It keeps no pointer in memory, so it suits any
  /// data layout.
  Base,
  /// The rest of the libraries of C and C++, for 64-bit hosts.
  Hosted,
  /// The allocator.
  Heap,
};

/// The bodies of its functions are read when they are linked into For.
std::unique_ptr<llvm::Module> readLibrary(LibraryPart Part,
                                          const llvm::Module &For);

/// Links what the module lacks of Library, and makes that internal. Returns the
/// new functions.
llvm::SmallVector<llvm::Function *>
linkNeeded(Job &J, std::unique_ptr<llvm::Module> Library);

/// Replaces each call of the declaration with that name by a number.
void answerLibrary(llvm::Module &M, llvm::StringRef Question, int64_t Answer);

/// A module without one cannot have a heap or `errno`, which are a kernel's.
bool willHaveKernel(const Job &J);

} // namespace spirv_legalize

#endif
