// Sorts the words of the command line.

#ifndef SPIRV_LEGALIZE_TOOLS_COMMANDLINE_H
#define SPIRV_LEGALIZE_TOOLS_COMMANDLINE_H

#include "client/Settings.h"

namespace spirv_legalize {

enum class Mode { Compile, Run, Check, Help, Version, ListWorkarounds };

struct CommandLine {
  Mode Action = Mode::Compile;
  std::vector<std::string> Inputs;
  std::string Output, Against;
  /// What the names of the kept files start with, if there are to be any.
  std::string TempsPrefix;
  /// For the worker, and for spirv-run.
  std::vector<std::string> Options, Launch;
};

llvm::Expected<CommandLine>
parseCommandLine(llvm::ArrayRef<const char *> Arguments);

std::string helpText();

} // namespace spirv_legalize

#endif
