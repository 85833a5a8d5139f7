// Whole-file input and output.

#ifndef SPIRV_LEGALIZE_RUNTIME_CHECK_LAUNCH_FILES_H
#define SPIRV_LEGALIZE_RUNTIME_CHECK_LAUNCH_FILES_H

#include "Launch/Result.h"

namespace spirv_run {

/// The most that a module or an argument may have.
constexpr size_t MaxInputBytes = size_t(1) << 30;

/// The path - is standard input.
Result<Bytes> readFile(const std::string &Path);

/// Appends what one read gives. Returns its size, 0 at the end, or -1 with
/// errno set.
long readSome(int Descriptor, Bytes &Data);

/// Sets errno on failure.
bool writeAll(int Descriptor, const void *Data, size_t Size);

} // namespace spirv_run

#endif
