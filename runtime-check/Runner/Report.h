// What spirv-run prints.

#ifndef SPIRV_LEGALIZE_RUNTIME_CHECK_RUNNER_REPORT_H
#define SPIRV_LEGALIZE_RUNTIME_CHECK_RUNNER_REPORT_H

#include "Launch/Messages.h"
#include "Runner/Options.h"

namespace spirv_run {

struct Report {
  std::string Text;
  ExitStatus Status = ExitStatus::Done;
};

Report printBuffers(const Options &Opts, const Launch &Run,
                    const Reply &Outcome);

/// Writes those that the options name. A file is replaced only when it is
/// whole.
MaybeFailure writeBuffers(const Options &Opts, const Reply &Outcome);

/// The first of Hosts is the exact run, and the others bound the error that is
/// allowed.
Report compareBuffers(const Options &Opts, const Launch &Run,
                      const Reply &Device, const std::vector<Reply> &Hosts);

} // namespace spirv_run

#endif
