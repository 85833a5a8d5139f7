// Compares a run on the device with the host, and tells whose fault a
// difference is.

#ifndef SPIRV_LEGALIZE_RUNNER_CHECK_H
#define SPIRV_LEGALIZE_RUNNER_CHECK_H

#include "Runner/Kernels.h"
#include "Runner/Report.h"

namespace spirv_run {

/// Device may be a failure, which the host then tries to explain.
Result<Report> check(const Options &Opts, const Bytes &Module,
                     const Launch &Run, const Kernel &Target,
                     Result<Reply> Device);

} // namespace spirv_run

#endif
