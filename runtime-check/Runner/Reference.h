// Starts the host run, which is a program of its own because it links LLVM.

#ifndef SPIRV_LEGALIZE_RUNTIME_CHECK_RUNNER_REFERENCE_H
#define SPIRV_LEGALIZE_RUNTIME_CHECK_RUNNER_REFERENCE_H

#include "Launch/Messages.h"

namespace spirv_run {

Result<Reply> runOnHost(const HostRequest &Request, double TimeoutSeconds);

} // namespace spirv_run

#endif
