#include "Support/System/Files.h"
#include "Support/Problem.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"
#include <cstdlib>
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

using namespace llvm;

namespace spirv_legalize {

static Error failure(StringRef Verb, const Twine &Path, std::error_code Cause) {
  return makeError("cannot " + Verb + " '" + Path + "': " + Cause.message());
}

Expected<std::string> readFile(const Twine &Path) {
  auto Buffer = MemoryBuffer::getFileOrSTDIN(Path, false, false);
  if (!Buffer)
    return failure("read", Path, Buffer.getError());
  return (*Buffer)->getBuffer().str();
}

/// The stream would abort over an error that is left in it.
static std::error_code writeAll(raw_fd_ostream &Stream, StringRef Bytes,
                                bool Close) {
  Stream << Bytes;
  if (Close)
    Stream.close();
  else
    Stream.flush();
  std::error_code Cause = Stream.error();
  Stream.clear_error();
  return Cause;
}

Error writeFile(const Twine &Path, StringRef Bytes) {
  std::error_code Cause;
  raw_fd_ostream Stream(Path.str(), Cause);
  if (!Cause)
    Cause = writeAll(Stream, Bytes, Path.str() != "-");
  return Cause ? failure("write", Path, Cause) : Error::success();
}

Error replaceFile(StringRef Path, StringRef Bytes) {
  sys::fs::file_status Old;
  SmallString<128> Target(Path), Draft;
  bool Exists = !sys::fs::status(Path, Old);
  // A device or a pipe cannot be replaced, and a link is to stay one.
  if (Path == "-" || Path.starts_with("/dev/std") ||
      Path.starts_with("/dev/fd/") ||
      (Exists
           ? !sys::fs::is_regular_file(Old) || sys::fs::real_path(Path, Target)
           : sys::fs::is_symlink_file(Path)))
    return writeFile(Path, Bytes);

  std::error_code Cause;
  if (Exists && (Cause = sys::fs::access(Target, sys::fs::AccessMode::Write)))
    return failure("write", Path, Cause);
  // Only the name is a pattern: the folder's may hold a % too.
  int Descriptor;
  do {
    sys::fs::createUniquePath(".spirv-legalize-%%%%%%%%", Draft, false);
    Draft = pathIn(sys::path::parent_path(Target), Draft);
    Cause = sys::fs::openFileForWrite(Draft, Descriptor, sys::fs::CD_CreateNew);
  } while (Cause == std::errc::file_exists);
  if (Cause)
    return failure("write", Path, Cause);
  Leftover Unfinished(Draft);
  raw_fd_ostream Stream(Descriptor, true);
  Cause = writeAll(Stream, Bytes, true);
  if (!Cause && Exists)
    Cause = sys::fs::setPermissions(Draft, Old.permissions());
  if (!Cause && !(Cause = sys::fs::rename(Draft, Target)))
    return Error::success();
  (void)sys::fs::remove(Draft);
  return failure("write", Path, Cause);
}

std::string pathIn(StringRef Folder, StringRef Name) {
  SmallString<128> Path(Folder);
  sys::path::append(Path, Name);
  return Path.str().str();
}

std::string pathOfOwnLibrary() {
  Dl_info Library{};
  SmallString<128> Path;
  if (!dladdr(reinterpret_cast<void *>(pathOfOwnLibrary), &Library) ||
      sys::fs::real_path(Library.dli_fname, Path))
    return "";
  return Path.str().str();
}

Expected<std::string> contentsOf(int Descriptor) {
  auto Buffer = MemoryBuffer::getOpenFile(Descriptor, "", -1, false);
  if (!Buffer)
    return makeError("cannot read a file in memory: " +
                     Buffer.getError().message());
  return (*Buffer)->getBuffer().str();
}

std::string logIn(int Descriptor) {
  return expectedToOptional(contentsOf(Descriptor)).value_or("");
}

Error append(int Descriptor, StringRef Bytes) {
  raw_fd_ostream Stream(Descriptor, false);
  if (std::error_code Cause = writeAll(Stream, Bytes, false))
    return makeError("cannot write a file in memory: " + Cause.message());
  return Error::success();
}

Error MemoryFile::create() {
  int Lowest = memfd_create("spirv-legalize", MFD_CLOEXEC);
  if (Lowest >= 0)
    Descriptor = fcntl(Lowest, F_DUPFD_CLOEXEC, FirstFreeDescriptor);
  std::error_code Cause(errno, std::generic_category());
  close(Lowest);
  return Descriptor < 0
             ? makeError("cannot make a file in memory: " + Cause.message())
             : Error::success();
}

Error MemoryFile::fill(StringRef Bytes) {
  Error Problem = append(Descriptor, Bytes);
  lseek(Descriptor, 0, SEEK_SET);
  return Problem;
}

MemoryFile::~MemoryFile() { close(Descriptor); }

Error TemporaryFolder::create() {
  // LLVM's own function would take a % in $TMPDIR for a pattern.
  SmallString<64> Parent;
  sys::path::system_temp_directory(true, Parent);
  std::string Name = pathIn(Parent, "spirv-legalize-XXXXXX");
  if (!mkdtemp(Name.data()))
    return failure("make a temporary folder in", Parent,
                   {errno, std::generic_category()});
  Made.emplace(Name);
  return Error::success();
}

TemporaryFolder::~TemporaryFolder() {
  if (Made)
    (void)sys::fs::remove_directories(path());
}

} // namespace spirv_legalize
