#include "Runner/Child.h"

#include "Launch/Files.h"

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

/// Reads to the end. Unset if time runs out first.
static std::optional<Bytes> readWithin(int Descriptor, double Seconds) {
  using Clock = std::chrono::steady_clock;
  Clock::time_point Start = Clock::now();
  Bytes Data;
  while (true) {
    double Left =
        Seconds - std::chrono::duration<double>(Clock::now() - Start).count();
    if (Left <= 0)
      return std::nullopt;
    pollfd Watched = {Descriptor, POLLIN, 0};
    if (poll(&Watched, 1, static_cast<int>(std::min(Left, 60.0) * 1000) + 1) >
            0 &&
        readSome(Descriptor, Data) <= 0)
      return Data;
  }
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
  int Pipe[2];
  pid_t Child = pipe2(Pipe, O_CLOEXEC) == 0 ? fork() : -1;
  if (Child < 0)
    return runFailed("cannot start " + Subject + ": " + std::strerror(errno));
  if (Child == 0) {
    close(Pipe[0]);
    serve(Pipe[1], Work);
  }
  close(Pipe[1]);
  std::optional<Bytes> Message = readWithin(Pipe[0], TimeoutSeconds);
  close(Pipe[0]);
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
  if (std::optional<Result<Reply>> Outcome = decodeReply(*Message))
    return std::move(*Outcome);
  return runFailed(Subject + " " + describeEnd(Status));
}

std::filesystem::path internalPath(const std::string &Name) {
  std::error_code Ignored;
  std::filesystem::path Program =
      std::filesystem::read_symlink("/proc/self/exe", Ignored);
  return Program.parent_path().parent_path() / SPIRV_LEGALIZE_LIBEXEC / Name;
}

} // namespace spirv_run
