// Stands in for Validator.cpp in a build without SPIRV-Tools.

#include "Emit/Emit.h"

using namespace llvm;

namespace spirv_legalize {

Error validate(StringRef) {
  return fail(Status::Failed,
              "this build has no SPIRV-Tools, and cannot validate",
              "pass --no-validate, or build with SPIRV-Tools");
}

Expected<std::string> disassemble(StringRef) {
  return fail(Status::Failed,
              "this build has no SPIRV-Tools, and cannot disassemble",
              "emit a binary module, or build with SPIRV-Tools");
}

} // namespace spirv_legalize
