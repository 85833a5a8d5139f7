// spirv-host-run: the host side of spirv-run --reference. Its two arguments are
// the descriptors of the request and of the reply.

#include "Host/HostRun.h"
#include "Launch/Files.h"
#include "llvm/Support/ErrorHandling.h"

#include <cstdio>
#include <unistd.h>

using namespace spirv_run;

[[noreturn]] static void finish(int Descriptor, Result<Reply> Outcome) {
  Bytes Message = encodeReply(std::move(Outcome));
  _exit(!writeAll(Descriptor, Message.data(), Message.size()));
}

static std::optional<HostRequest> readRequest(int Descriptor) {
  Bytes Message;
  while (readSome(Descriptor, Message) > 0)
    continue;
  return decodeRequest(Message);
}

int main(int Count, char **Words) {
  std::optional<uint64_t> In, Out;
  if (Count == 3) {
    In = parseDecimal(Words[1]);
    Out = parseDecimal(Words[2]);
  }
  std::optional<HostRequest> Request =
      In && Out ? readRequest(*In) : std::nullopt;
  if (!Request) {
    std::fputs("spirv-host-run: error: only spirv-run starts this program; see "
               "spirv-run --help\n",
               stderr);
    return static_cast<int>(ExitStatus::Usage);
  }
  int Descriptor = *Out;
  llvm::install_fatal_error_handler(
      [](void *Data, const char *Reason, bool) {
        finish(*static_cast<int *>(Data),
               runFailed(std::string("the host run failed: ") + Reason));
      },
      &Descriptor);
  finish(Descriptor, runOriginal(std::move(*Request)));
}
