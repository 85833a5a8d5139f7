// What spirv-run prints.

#ifndef SPIRV_LEGALIZE_RUNTIME_CHECK_RUNNER_REPORT_H
#define SPIRV_LEGALIZE_RUNTIME_CHECK_RUNNER_REPORT_H

#include "Launch/Messages.h"

namespace spirv_run {

struct Report {
  std::string Text;
  ExitStatus Status = ExitStatus::Done;
};

Report printBuffers(const Launch &Run, const Reply &Outcome);

Report compareBuffers(const Launch &Run, const Reply &Device, const Reply &Host,
                      uint64_t Seed);

} // namespace spirv_run

#endif
