#include "Emit/Emitters.h"
#include "Support/Problem.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace spirv_legalize {

Expected<std::string> findTranslator(StringRef Folder) {
  std::string Name = "llvm-spirv-" + std::to_string(LLVM_VERSION_MAJOR);
  if (ErrorOr<std::string> Path = sys::findProgramByName(Name, {Folder}))
    return *Path;
  if (ErrorOr<std::string> Path = sys::findProgramByName(Name))
    return *Path;
  return makeError("the translator " + Name +
                   " is not on PATH; install it, or name one of this or a "
                   "later LLVM with --translator");
}

} // namespace spirv_legalize
