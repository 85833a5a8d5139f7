// Whole files, and a folder that removes itself.

#ifndef SPIRV_LEGALIZE_CLIENT_FILES_H
#define SPIRV_LEGALIZE_CLIENT_FILES_H

#include "Client/Process.h"
#include "llvm/Support/Error.h"

namespace spirv_legalize {

/// `-` is standard input.
llvm::Expected<std::string> readFile(const llvm::Twine &Path);
/// Writes in place; `-` is standard output.
llvm::Error writeFile(const llvm::Twine &Path, llvm::StringRef Bytes);
/// An older file stays as it is unless the new one is complete.
llvm::Error replaceFile(llvm::StringRef Path, llvm::StringRef Bytes);

std::string pathIn(llvm::StringRef Folder, llvm::StringRef Name);

class TemporaryFolder {
public:
  TemporaryFolder() = default;
  TemporaryFolder(const TemporaryFolder &) = delete;
  ~TemporaryFolder();

  llvm::Error create();
  llvm::StringRef path() const { return Made->Path; }

private:
  std::optional<Leftover> Made;
};

} // namespace spirv_legalize

#endif
