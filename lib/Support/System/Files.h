// Reads and writes whole files, and makes anonymous files and temporary
// folders.

#ifndef SPIRV_LEGALIZE_SUPPORT_SYSTEM_FILES_H
#define SPIRV_LEGALIZE_SUPPORT_SYSTEM_FILES_H

#include "Support/System/Process.h"
#include "llvm/Support/Error.h"

namespace spirv_legalize {

/// `-` is standard input.
llvm::Expected<std::string> readFile(const llvm::Twine &Path);
/// Writes in place; `-` is standard output.
llvm::Error writeFile(const llvm::Twine &Path, llvm::StringRef Bytes);
/// An older file stays as it is unless the new one is complete.
llvm::Error replaceFile(llvm::StringRef Path, llvm::StringRef Bytes);

std::string pathIn(llvm::StringRef Folder, llvm::StringRef Name);

/// The path of the shared library that holds this code. Ask for it while the
/// library is loaded: the path may be relative, and the host may change folder.
std::string pathOfOwnLibrary();

/// All of an open file, whatever its position.
llvm::Expected<std::string> contentsOf(int Descriptor);
/// The same for a file that only explains a failure: empty if it is unreadable.
std::string logIn(int Descriptor);
llvm::Error append(int Descriptor, llvm::StringRef Bytes);

/// A file without a name. Unlike a pipe, it never makes its writer wait.
class MemoryFile {
public:
  MemoryFile() = default;
  MemoryFile(const MemoryFile &) = delete;
  ~MemoryFile();

  llvm::Error create();
  /// Writes the whole file, and leaves the position at its start.
  llvm::Error fill(llvm::StringRef Bytes);
  int descriptor() const { return Descriptor; }

private:
  int Descriptor = -1;
};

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
