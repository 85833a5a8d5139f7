// Runs one compilation for tools/client/Compile.cpp, which starts this program
// as
//
//   spirv-legalize-worker COUNT SIZE NAME [SIZE NAME]... OPTION...
//
// Standard input holds the COUNT inputs, one after the other.

#include "Worker.h"
#include "Compilation.h"
#include "Support/System/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include <csignal>
#include <sys/prctl.h>
#include <unistd.h>

using namespace llvm;
using namespace spirv_legalize;

static void takeOverSignals() {
  std::signal(SIGXFSZ, SIG_IGN);
  // A host may ignore its children, and the translator's status is needed.
  std::signal(SIGCHLD, SIG_DFL);
  // A client that is killed, or a host of the library, cannot clean up.
  std::signal(SIGTERM, SIG_DFL);
  sigset_t None;
  sigemptyset(&None);
  sigprocmask(SIG_SETMASK, &None, nullptr);
  cleanUpOnSignals();
  prctl(PR_SET_PDEATHSIG, SIGTERM);
}

static std::vector<Source> splitInputs(StringRef Bytes,
                                       ArrayRef<char *> SizesAndNames) {
  std::vector<Source> Inputs;
  for (size_t At = 0; At < SizesAndNames.size(); At += 2) {
    size_t Size = std::strtoull(SizesAndNames[At], nullptr, 10);
    Inputs.push_back({SizesAndNames[At + 1], Bytes.take_front(Size).str()});
    Bytes = Bytes.substr(Size);
  }
  return Inputs;
}

int spvl_worker_main(int Count, char **Words) {
  int Inputs = 0;
  if (Count < 2 || !to_integer(Words[1], Inputs) || Inputs < 1 ||
      Inputs > (Count - 2) / 2) {
    errs() << "this program is started by spirv-legalize\n";
    return int(Status::Usage);
  }
  takeOverSignals();
  ArrayRef<char *> SizesAndNames(Words + 2, 2 * Inputs);
  Settings S = ExitOnError()(parseSettings(std::vector<std::string>(
      Words + 2 + SizesAndNames.size(), Words + Count)));
  std::vector<Source> Sources =
      splitInputs(ExitOnError()(contentsOf(STDIN_FILENO)), SizesAndNames);
  raw_fd_ostream Stream(ReportDescriptor, false);
  ReportWriter Report(Stream);
  // Nothing is worth freeing, and after a fatal error nothing is safe to.
  auto Exit = [] { std::_Exit(0); };
  Compilation Work(
      {sys::path::parent_path(Words[0]).str(), STDERR_FILENO, Exit},
      std::move(S), Report);
  Work.run(Sources,
           [](StringRef Output) { return append(OutputDescriptor, Output); });
  Exit();
  return 0;
}
