// Finds OpenCL devices. Drivers load only in child processes.

#ifndef SPIRV_LEGALIZE_RUNTIME_CHECK_RUNNER_DEVICES_H
#define SPIRV_LEGALIZE_RUNTIME_CHECK_RUNNER_DEVICES_H

#include "Launch/Messages.h"

#include <CL/cl.h>

#include <functional>

namespace spirv_run {

/// A line for each device.
Result<std::string> listDevices(double TimeoutSeconds);

/// Calls Work in a child process, on the first device that takes SPIR-V and has
/// Filter in its name or platform.
Result<Reply>
withDevice(const std::string &Filter, double TimeoutSeconds,
           const std::function<Result<Reply>(cl_device_id)> &Work);

/// Fetches a string through one of the clGet*Info functions.
template <typename Query, typename... Keys>
std::string queryText(Query Get, Keys... Key) {
  size_t Size = 0;
  if (Get(Key..., 0, nullptr, &Size) != CL_SUCCESS)
    return "";
  std::string Text(Size, '\0');
  Get(Key..., Size, Text.data(), nullptr);
  Text.erase(Text.find_last_not_of(std::string_view(" \n\0", 3)) + 1);
  return Text;
}

} // namespace spirv_run

#endif
