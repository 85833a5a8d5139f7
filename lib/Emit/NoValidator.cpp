// Stands in for the files that need SPIRV-Tools, in a build without it.

#include "Emit/Emit.h"

using namespace llvm;

namespace spirv_legalize {

const bool CanInspect = false;

Tables withholdTables(Module &) { return {}; }

Expected<std::string> restoreTables(std::string Spirv, Tables) { return Spirv; }

// Such a build strips the debug info.
std::string repairDebugInfo(std::string Spirv) { return Spirv; }

std::string withoutExtension(std::string Spirv, StringRef) { return Spirv; }

std::optional<std::string> inLowestVersion(StringRef) { return std::nullopt; }

Error checkBinary(StringRef Spirv, const Expectations &) {
  return validate(Spirv);
}

Expected<std::string> describeRequirements(StringRef Spirv,
                                           const Expectations &) {
  return disassemble(Spirv);
}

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
