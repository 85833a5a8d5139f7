#include "Runner/Reference.h"

#include "Launch/Files.h"
#include "Runner/Child.h"

#include <cerrno>
#include <cstring>
#include <sys/mman.h>
#include <unistd.h>

namespace spirv_run {

Result<Reply> runOnHost(const HostRequest &Request, double TimeoutSeconds) {
  return runInChild("the host run", TimeoutSeconds,
                    [&](int ReplyDescriptor) -> Result<Reply> {
                      std::string Program = internalPath("spirv-host-run");
                      Bytes Message = encodeRequest(Request);
                      int In = memfd_create("request", 0);
                      // Unlike the original, the copy stays open across exec.
                      int Out = dup(ReplyDescriptor);
                      if (In >= 0 && Out >= 0 &&
                          writeAll(In, Message.data(), Message.size()) &&
                          lseek(In, 0, SEEK_SET) == 0)
                        execl(Program.c_str(), Program.c_str(),
                              std::to_string(In).c_str(),
                              std::to_string(Out).c_str(), nullptr);
                      return runFailed("cannot start " + Program + ": " +
                                       std::strerror(errno));
                    });
}

} // namespace spirv_run
