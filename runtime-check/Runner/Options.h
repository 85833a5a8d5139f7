// The command line of spirv-run.

#ifndef SPIRV_LEGALIZE_RUNTIME_CHECK_RUNNER_OPTIONS_H
#define SPIRV_LEGALIZE_RUNTIME_CHECK_RUNNER_OPTIONS_H

#include "Launch/Launch.h"

#include <map>

namespace spirv_run {

struct Options {
  bool Help = false, Version = false, ListDevices = false, SubGroupSize = false,
       Exact = false, Hex = false, EndWithParent = false;
  std::string Module, Reference, Legalized, Kernel, Device;
  std::vector<size_t> Global, Local;
  std::vector<std::string> Specs;
  /// The file for each argument that is to be written.
  std::map<size_t, std::string> Writes;
  uint64_t Seed = 1;
  double TimeoutSeconds = 60;
};

Result<Options> parseOptions(const std::vector<std::string> &Words);

const char *helpText();

} // namespace spirv_run

#endif
