// Turns a legal module into SPIR-V. Both emitters modify the module.

#ifndef SPIRV_LEGALIZE_EMIT_EMIT_H
#define SPIRV_LEGALIZE_EMIT_EMIT_H

#include "Emit/Binary.h"
#include "Emit/Expectations.h"
#include "Emit/Settings.h"
#include "Support/Failure.h"
#include "llvm/IR/Module.h"

namespace spirv_legalize {

/// What the emitters write unless a version is asked for.
constexpr unsigned DefaultMinorVersion = 4;
constexpr unsigned NewestMinorVersion = 6;

/// For an emitter that says so itself.
constexpr llvm::StringLiteral NeedsMoreMessage =
                                  "the module needs an extension or a version "
                                  "of SPIR-V that is not allowed",
                              NeedsMoreHint =
                                  "see --spirv-ext and --spirv-version";

/// Each gives an extension of S that its emitter has not heard of, or an empty
/// string.
std::string findUnknownToBackend(const Settings &S);
std::string findUnknownToTranslator(const Settings &S);

/// Only one thread may use the back end at a time.
llvm::Expected<std::string> emitWithBackend(llvm::Module &M, const Settings &S);
llvm::Expected<std::string> emitWithTranslator(llvm::Module &M,
                                               const Settings &S);

/// Makes the back end forget the modules that it has emitted.
void resetBackendState();

std::string bitcodeOf(const llvm::Module &M);

/// The initializers that the back end is not shown, by their variables' names.
using Tables = llvm::StringMap<llvm::Constant *>;
Tables withholdTables(llvm::Module &M);
llvm::Expected<std::string> restoreTables(std::string Spirv, Tables Withheld);

/// Renames the imports that an emitter would take for builtins, and returns
/// whether there are any. `restoreImports` gives them their names back.
bool disguiseImports(llvm::Module &M);
std::string restoreImports(std::string Spirv);

struct SourceLine {
  llvm::StringRef Folder, File;
  unsigned Line, Column;
};
/// Marks where the source line changes. `restoreLines` makes an OpLine of each
/// mark.
std::vector<SourceLine> markLines(llvm::Module &M);
std::string restoreLines(std::string Spirv, llvm::ArrayRef<SourceLine> Lines);

std::string repairDebugInfo(std::string Spirv);
std::string withoutExtension(std::string Spirv, llvm::StringRef Name);
/// Unset if the module is valid in none.
std::optional<std::string> inLowestVersion(llvm::StringRef Spirv);
llvm::Error checkBinary(llvm::StringRef Spirv, const Expectations &Wanted);
llvm::Expected<std::string> describeRequirements(llvm::StringRef Spirv,
                                                 const Expectations &Wanted);
/// Fails unless each instruction has the operands that its opcode needs.
llvm::Expected<SpirvModule> parseModule(llvm::StringRef Spirv);
llvm::Error validate(llvm::StringRef Spirv);
llvm::Expected<std::string> disassemble(llvm::StringRef Spirv);

} // namespace spirv_legalize

#endif
