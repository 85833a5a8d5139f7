#include "Client/Process.h"
#include "llvm/Support/Program.h"
#include <atomic>
#include <dirent.h>
#include <fcntl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace spirv_legalize {

static bool CleansUp = false;
static std::atomic<const Leftover *> Innermost;
static std::atomic<int> Child, ChildStop;

Leftover::Leftover(StringRef Path) : Path(Path), Outer(Innermost) {
  if (CleansUp)
    Innermost = this;
}

Leftover::~Leftover() {
  if (CleansUp)
    Innermost = Outer;
}

/// By system calls alone, since the signal may have interrupted malloc.
static void removeInHandler(const char *Path) {
  int Folder = open(Path, O_RDONLY | O_DIRECTORY);
  alignas(dirent64) char Entries[4096];
  for (long Size;
       (Size = syscall(SYS_getdents64, Folder, Entries, sizeof(Entries))) > 0;)
    for (long At = 0; At < Size;) {
      const auto *Entry = reinterpret_cast<dirent64 *>(Entries + At);
      unlinkat(Folder, Entry->d_name, 0);
      At += Entry->d_reclen;
    }
  unlinkat(AT_FDCWD, Path, Folder < 0 ? 0 : AT_REMOVEDIR);
}

static void cleanUpAndDie(int Signal) {
  if (Child > 0 && !kill(Child, ChildStop))
    waitpid(Child, nullptr, 0);
  for (const Leftover *Next = Innermost; Next; Next = Next->Outer)
    removeInHandler(Next->Path.c_str());
  std::signal(Signal, SIG_DFL);
  std::raise(Signal);
}

void cleanUpOnSignals() {
  CleansUp = true;
  struct sigaction Action = {}, Old;
  Action.sa_handler = cleanUpAndDie;
  sigfillset(&Action.sa_mask);
  // What nohup or a shell has set to be ignored stays so.
  for (int Signal : {SIGINT, SIGTERM, SIGHUP})
    if (!sigaction(Signal, nullptr, &Old) && Old.sa_handler != SIG_IGN)
      sigaction(Signal, &Action, nullptr);
}

Exit runProgram(ArrayRef<StringRef> Words, StringRef Log, int Stop) {
  SmallVector<std::optional<StringRef>, 3> Streams;
  if (!Log.empty())
    Streams = {StringRef(), Log, Log};
  std::string Cause;
  ChildStop = Stop;
  sys::ProcessInfo Started =
      sys::ExecuteNoWait(Words[0], Words, std::nullopt, Streams, 0, &Cause);
  if (Started.Pid == sys::ProcessInfo::InvalidPid)
    return {false, -1, Cause};
  Child = Started.Pid;
  int Status = sys::Wait(Started, std::nullopt, &Cause).ReturnCode;
  Child = 0;
  return {true, Status, Cause};
}

} // namespace spirv_legalize
