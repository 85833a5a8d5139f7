// The grammar of --arg.

#ifndef SPIRV_LEGALIZE_RUNTIME_CHECK_LAUNCH_ARGUMENTPARSER_H
#define SPIRV_LEGALIZE_RUNTIME_CHECK_LAUNCH_ARGUMENTPARSER_H

#include "Launch/Launch.h"

#include <functional>

namespace spirv_run {

struct ArgumentSources {
  std::mt19937_64 Random;
  std::function<Result<Bytes>(const std::string &Path)> ReadFile;
  size_t MaxBytes;
};

Result<Argument> parseArgument(std::string_view Spec, ArgumentSources Sources);

} // namespace spirv_run

#endif
