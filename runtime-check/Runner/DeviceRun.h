// Builds and launches a kernel through OpenCL.

#ifndef SPIRV_LEGALIZE_RUNTIME_CHECK_RUNNER_DEVICERUN_H
#define SPIRV_LEGALIZE_RUNTIME_CHECK_RUNNER_DEVICERUN_H

#include "Launch/Messages.h"

#include <CL/cl.h>

namespace spirv_run {

/// The reply has the buffers and the sub-group size.
Result<Reply> runOnDevice(cl_device_id Device, const Bytes &Module,
                          const Launch &Run, const char *BuildOptions = "");

/// The reply has only the sub-group size.
Result<Reply> querySubGroupSize(cl_device_id Device, const Bytes &Module,
                                const Launch &Run);

} // namespace spirv_run

#endif
