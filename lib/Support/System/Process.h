// Starts other programs, and leaves nothing behind when a signal ends this one.

#ifndef SPIRV_LEGALIZE_SUPPORT_SYSTEM_PROCESS_H
#define SPIRV_LEGALIZE_SUPPORT_SYSTEM_PROCESS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include <csignal>
#include <string>

namespace spirv_legalize {

struct Exit {
  bool HasStarted;
  /// Negative if the program gave none.
  int Status;
  std::string Cause;
};

/// Runs Words[0] and waits for it. Its first file descriptors are Files, in
/// that order, each of which must be at least FirstFreeDescriptor. It gets the
/// signal Stop if this program is ended first.
Exit runProgram(llvm::ArrayRef<llvm::StringRef> Words,
                llvm::ArrayRef<int> Files = {}, int Stop = SIGKILL);
constexpr int FirstFreeDescriptor = 10;

/// From here on, SIGINT, SIGTERM and SIGHUP first stop the running child and
/// remove each Leftover. Only for programs of one thread: a library must not
/// take its host's signals.
void cleanUpOnSignals();

/// A file, or a folder of files, that a signal removes while this lives.
class Leftover {
public:
  explicit Leftover(llvm::StringRef Path);
  Leftover(const Leftover &) = delete;
  ~Leftover();

  const std::string Path;
  const Leftover *Outer = nullptr;
};

} // namespace spirv_legalize

#endif
