// Compiles the original IR and launches it on the host.

#ifndef SPIRV_LEGALIZE_RUNTIME_CHECK_HOST_HOSTRUN_H
#define SPIRV_LEGALIZE_RUNTIME_CHECK_HOST_HOSTRUN_H

#include "Launch/Messages.h"

namespace spirv_run {

Result<Reply> runOriginal(HostRequest Request);

} // namespace spirv_run

#endif
