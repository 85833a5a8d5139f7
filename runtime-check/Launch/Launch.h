// What the device and the host are both asked to run.

#ifndef SPIRV_LEGALIZE_RUNTIME_CHECK_LAUNCH_LAUNCH_H
#define SPIRV_LEGALIZE_RUNTIME_CHECK_LAUNCH_LAUNCH_H

#include "Launch/ValueType.h"

#include <array>

namespace spirv_run {

enum class ArgumentKind { Value, Buffer, Local };

struct Argument {
  ArgumentKind Kind = ArgumentKind::Value;
  ValueType Type;
  /// Zeros for local memory, of which only the size counts.
  Bytes Data;
};

using Extent = std::array<size_t, 3>;

struct Launch {
  std::string Kernel;
  unsigned Dimensions = 1;
  Extent Global = {1, 1, 1};
  Extent Local = {1, 1, 1};
  std::vector<Argument> Arguments;
};

struct Parameter {
  /// Unset for a type that no SPEC can describe, such as an image.
  std::optional<ArgumentKind> Kind;
  /// The sizes that a by-value argument may have.
  size_t MinSize = 0, MaxSize = 0;
};

/// Drivers take an argument's kind and size on trust, and crash if it is wrong.
MaybeFailure checkArguments(const Launch &Run,
                            const std::vector<Parameter> &Parameters,
                            const std::string &File);

} // namespace spirv_run

#endif
