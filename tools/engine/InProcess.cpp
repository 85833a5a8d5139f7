// The library has a copy of LLVM of its own, so nothing here touches the state
// of a host's LLVM.

#include "InProcess.h"
#include "Compilation.h"
#include "Support/System/Files.h"
#include <csetjmp>
#include <mutex>
#include <pthread.h>
#include <unistd.h>

using namespace llvm;

namespace spirv_legalize {

/// LLVM recurses over nested types and constants, and a host's thread or task
/// may have a small stack. Only the pages that are touched take memory.
constexpr size_t StackBytes = size_t(256) << 20;

static const std::string EnginePath = pathOfOwnLibrary();
static std::mutex Turn;
static std::jmp_buf BeforeCompilation;

/// LLVM has no other way to say where its messages go.
static void sendErrsTo(int Descriptor) {
  raw_fd_ostream *Stream = &errs();
  Stream->clear_error();
  Stream->~raw_fd_ostream();
  new (Stream)
      raw_fd_ostream(Descriptor, /*shouldClose=*/false, /*unbuffered=*/true);
}

/// The thread also takes along LLVM's thread-local state, which points into the
/// frames that a fatal error abandons.
static Error runOnOwnThread(function_ref<void()> Work) {
  auto Start = [](void *Argument) -> void * {
    if (!setjmp(BeforeCompilation))
      (*static_cast<function_ref<void()> *>(Argument))();
    return nullptr;
  };
  pthread_attr_t Attributes;
  pthread_attr_init(&Attributes);
  pthread_attr_setstacksize(&Attributes, StackBytes);
  pthread_t Thread;
  int Cause = pthread_create(&Thread, &Attributes, Start, &Work);
  pthread_attr_destroy(&Attributes);
  if (Cause)
    return makeError("cannot start a thread: " +
                     std::generic_category().message(Cause));
  pthread_join(Thread, nullptr);
  return Error::success();
}

Outcome compileInProcess(const Source &Input, Settings S) {
  MemoryFile Log;
  if (Error Cause = Log.create())
    return failedOutcome(Status::Failed, std::move(Cause));
  Outcome Done;
  std::string Lines;
  raw_string_ostream Stream(Lines);
  ReportWriter Report(Stream);
  std::lock_guard<std::mutex> Guard(Turn);
  sendErrsTo(Log.descriptor());
  Error Cause = runOnOwnThread([&] {
    Compilation({internalFolder(EnginePath), Log.descriptor(),
                 [] { std::longjmp(BeforeCompilation, 1); }},
                std::move(S), Report)
        .run(Input, [&](StringRef Output) {
          Done.Output = Output;
          return Error::success();
        });
  });
  sendErrsTo(STDERR_FILENO);
  if (Cause)
    return failedOutcome(Status::Failed, std::move(Cause));
  [[maybe_unused]] std::optional<Stage> Unfinished = readReport(Lines, Done);
  assert(!Unfinished && "even an abandoned compilation ends its report");
  return Done;
}

} // namespace spirv_legalize
