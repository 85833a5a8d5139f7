#include "Support/System/Process.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Program.h"
#include <atomic>
#include <dirent.h>
#include <fcntl.h>
#include <spawn.h>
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

Exit runProgram(ArrayRef<StringRef> Words, ArrayRef<int> Files, int Stop) {
  std::vector<std::string> Copies(Words.begin(), Words.end());
  std::vector<char *> Arguments;
  for (std::string &Word : Copies)
    Arguments.push_back(Word.data());
  Arguments.push_back(nullptr);
  posix_spawn_file_actions_t Actions;
  posix_spawn_file_actions_init(&Actions);
  for (auto [At, File] : enumerate(Files)) {
    assert(File >= FirstFreeDescriptor && "another file may replace this one");
    posix_spawn_file_actions_adddup2(&Actions, File, At);
  }
  ChildStop = Stop;
  sys::ProcessInfo Started;
  int Failure = posix_spawn(&Started.Pid, Arguments[0], &Actions, nullptr,
                            Arguments.data(), environ);
  posix_spawn_file_actions_destroy(&Actions);
  if (Failure)
    return {false, -1, std::generic_category().message(Failure)};
  Child = Started.Pid;
  std::string Cause;
  int Status = sys::Wait(Started, std::nullopt, &Cause).ReturnCode;
  Child = 0;
  return {true, Status, Cause};
}

} // namespace spirv_legalize
