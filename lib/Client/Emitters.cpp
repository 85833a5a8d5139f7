#include "Client/Emitters.h"
#include "Client/Files.h"
#include "Client/Settings.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace spirv_legalize {

/// How many later versions to look for by name; they read older bitcode.
constexpr unsigned LaterVersions = 6;

static unsigned llvmVersionOf(StringRef Program) {
  MemoryFile Answer;
  if (errorToBool(Answer.create()))
    return 0;
  int File = Answer.descriptor();
  runProgram({Program, "--version"}, {File, File, File});
  std::string Text = logIn(Answer.descriptor());
  unsigned Major = 0;
  StringRef(Text).split("LLVM version ").second.consumeInteger(10, Major);
  return Major;
}

Expected<std::string> findTranslator(StringRef Folder) {
  constexpr unsigned Ours = LLVM_VERSION_MAJOR;
  std::string Bundled = pathIn(Folder, "translator");
  for (unsigned Major = Ours; Major <= Ours + LaterVersions; ++Major) {
    std::string Name = "llvm-spirv-" + std::to_string(Major);
    if (ErrorOr<std::string> Path = sys::findProgramByName(Name, {Bundled}))
      return *Path;
    if (ErrorOr<std::string> Path = sys::findProgramByName(Name))
      return *Path;
  }
  if (ErrorOr<std::string> Path = sys::findProgramByName("llvm-spirv"))
    if (llvmVersionOf(*Path) >= Ours)
      return *Path;
  return makeError("the translator llvm-spirv-" + Twine(Ours) +
                   " is not on PATH, and an older one cannot read LLVM " +
                   Twine(Ours) +
                   "'s bitcode; install it, or name it with --translator");
}

bool isBackendDefault(StringRef Folder) {
  return HasBackend && (LLVM_VERSION_MAJOR > 20 ||
                        errorToBool(findTranslator(Folder).takeError()));
}

} // namespace spirv_legalize
