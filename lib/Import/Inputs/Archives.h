// Links the members of archives as a linker does: only those that are needed.

#ifndef SPIRV_LEGALIZE_IMPORT_INPUTS_ARCHIVES_H
#define SPIRV_LEGALIZE_IMPORT_INPUTS_ARCHIVES_H

#include "Support/Failure.h"
#include "llvm/IR/Module.h"
#include <list>

namespace spirv_legalize {

bool isArchive(llvm::StringRef Bytes);

/// The members of all archives of a command, which may need each other in any
/// order.
class ArchiveMembers {
public:
  /// A member is bitcode, or an object file with bitcode in it, as in an rlib.
  /// Others are passed over.
  llvm::Error add(llvm::StringRef Bytes, llvm::StringRef Wanted,
                  llvm::LLVMContext &Context);

  /// Removes the first member that defines a symbol which M lacks. Null if
  /// there is none.
  std::unique_ptr<llvm::Module> takeNeededBy(const llvm::Module &M);

private:
  std::list<std::unique_ptr<llvm::Module>> Members;
};

} // namespace spirv_legalize

#endif
