// What spirv-run and its child processes send each other.

#ifndef SPIRV_LEGALIZE_RUNTIME_CHECK_LAUNCH_MESSAGES_H
#define SPIRV_LEGALIZE_RUNTIME_CHECK_LAUNCH_MESSAGES_H

#include "Launch/Launch.h"

namespace spirv_run {

struct HostRequest {
  std::string Path;
  /// 0 leaves the choice to the host.
  size_t SubGroupSize = 0;
  /// Its arguments have no types on the far side, only bytes.
  Launch Run;
  /// Which way each inexact operation errs: 0 not at all, 1 up, 2 down, and any
  /// other number seeds a choice.
  unsigned Perturbation = 0;
};

/// The outcome of a run on either side.
struct Reply {
  /// Empty if no device was suitable.
  std::string Device;
  /// A line for each device that was seen.
  std::string DeviceList;
  /// 0 if the device has no sub-groups.
  size_t SubGroupSize = 0;
  /// The lines in which the device has told of work-items that failed.
  std::string Failures;
  size_t TrappedItems = 0;
  /// The work-item and its place.
  std::string FirstTrap;
  /// Whether the kernel has an operation in which OpenCL allows an error.
  bool HasInexact = false;
  /// Whether it has atomically updated memory that work-items share.
  bool HasSharedUpdate = false;
  /// One entry for each argument, empty unless it is a buffer.
  std::vector<Bytes> Buffers;
};

Bytes encodeRequest(const HostRequest &Request);
std::optional<HostRequest> decodeRequest(const Bytes &Message);

Bytes encodeReply(Result<Reply> Outcome);
/// Unset if the message is cut short.
std::optional<Result<Reply>> decodeReply(const Bytes &Message);

} // namespace spirv_run

#endif
