#include "Runner/Child.h"

#include "Launch/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <sstream>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace spirv_run {

/// Passes on the whole lines that a child has printed, except those in which a
/// kernel tells of a failure.
static void passOn(Bytes &Printed, std::string &Failures, bool IsLast) {
  static const llvm::Regex Report(
      "error: work-item [0-9,]+ (of '.*' )?failed: ");
  llvm::StringRef Rest = llvm::toStringRef(Printed);
  std::string Other;
  while (!Rest.empty() && (IsLast || Rest.contains('\n'))) {
    llvm::StringRef Line =
        Rest.take_front(std::min(Rest.find('\n'), Rest.size() - 1) + 1);
    Rest = Rest.drop_front(Line.size());
    // The kernel's own output may lack its line end.
    llvm::SmallVector<llvm::StringRef> Match;
    size_t Start = Report.match(Line, &Match) ? Match[0].data() - Line.data()
                                              : Line.size();
    Other += Line.take_front(Start);
    Failures += Line.substr(Start);
  }
  writeAll(STDOUT_FILENO, Other.data(), Other.size());
  Printed.erase(Printed.begin(), Printed.end() - Rest.size());
}

/// Reads the reply and the output to their ends. Unset if time runs out first.
static std::optional<Bytes> readWithin(int Descriptor, int Output,
                                       double Seconds, std::string &Failures) {
  using Clock = std::chrono::steady_clock;
  Clock::time_point Start = Clock::now();
  Bytes Data[2];
  pollfd Watched[] = {{Descriptor, POLLIN, 0}, {Output, POLLIN, 0}};
  // The child has flushed its output before its reply ends. A program that it
  // has started may keep that pipe open for longer.
  for (bool HasMore = true; HasMore || Watched[0].fd >= 0;) {
    double Left =
        Seconds - std::chrono::duration<double>(Clock::now() - Start).count();
    if (Left <= 0)
      break;
    HasMore = poll(Watched, 2,
                   Watched[0].fd < 0
                       ? 0
                       : static_cast<int>(std::min(Left, 60.0) * 1000) + 1) > 0;
    for (size_t At = 0; At < 2 && HasMore; ++At)
      if (Watched[At].revents && readSome(Watched[At].fd, Data[At]) <= 0)
        Watched[At].fd = -1;
    passOn(Data[1], Failures, /*IsLast=*/false);
  }
  passOn(Data[1], Failures, /*IsLast=*/true);
  return Watched[0].fd < 0 ? std::optional(std::move(Data[0])) : std::nullopt;
}

[[noreturn]] static void serve(int Descriptor,
                               const std::function<Result<Reply>(int)> &Work) {
  // A hung kernel must not outlive an interrupted parent.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  rlimit NoCoreFile = {0, 0};
  setrlimit(RLIMIT_CORE, &NoCoreFile);
  Bytes Message = encodeReply(Work(Descriptor));
  // A kernel's printf may have left output in the buffer.
  std::fflush(stdout);
  _exit(!writeAll(Descriptor, Message.data(), Message.size()));
}

static std::string describeEnd(int Status) {
  if (!WIFSIGNALED(Status))
    return "ended with status " + std::to_string(WEXITSTATUS(Status)) +
           " and no result";
  std::string Text =
      std::string("crashed (") + strsignal(WTERMSIG(Status)) + ")";
  if (WTERMSIG(Status) == SIGSEGV || WTERMSIG(Status) == SIGBUS)
    Text += "; is each buffer large enough for the launch?";
  return Text;
}

Result<Reply> runInChild(const std::string &Subject, double TimeoutSeconds,
                         const std::function<Result<Reply>(int)> &Work) {
  int Pipe[2], Output[2];
  pid_t Child = pipe2(Pipe, O_CLOEXEC) == 0 && pipe2(Output, O_CLOEXEC) == 0
                    ? fork()
                    : -1;
  if (Child < 0)
    return runFailed("cannot start " + Subject + ": " + std::strerror(errno));
  if (Child == 0) {
    close(Pipe[0]);
    close(Output[0]);
    dup2(Output[1], STDOUT_FILENO);
    serve(Pipe[1], Work);
  }
  close(Pipe[1]);
  close(Output[1]);
  std::string Failures;
  std::optional<Bytes> Message =
      readWithin(Pipe[0], Output[0], TimeoutSeconds, Failures);
  close(Pipe[0]);
  close(Output[0]);
  if (!Message)
    kill(Child, SIGKILL);
  int Status = 0;
  waitpid(Child, &Status, 0);

  if (!Message) {
    std::ostringstream Text;
    Text << Subject << " did not finish in " << TimeoutSeconds
         << " s; --timeout sets the limit";
    return runFailed(Text.str());
  }
  std::optional<Result<Reply>> Outcome = decodeReply(*Message);
  if (!Outcome)
    return runFailed(Subject + " " + describeEnd(Status) +
                     (Failures.empty() ? "" : "\n") +
                     llvm::StringRef(Failures).rtrim().str());
  if (*Outcome)
    (*Outcome)->Failures += Failures;
  return std::move(*Outcome);
}

std::filesystem::path internalPath(const std::string &Name) {
  std::error_code Ignored;
  std::filesystem::path Program =
      std::filesystem::read_symlink("/proc/self/exe", Ignored);
  return Program.parent_path().parent_path() / SPIRV_LEGALIZE_LIBEXEC / Name;
}

} // namespace spirv_run
