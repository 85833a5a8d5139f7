// Runs work that may hang or crash in a process of its own.

#ifndef SPIRV_LEGALIZE_RUNTIME_CHECK_RUNNER_CHILD_H
#define SPIRV_LEGALIZE_RUNTIME_CHECK_RUNNER_CHILD_H

#include "Launch/Messages.h"

#include <filesystem>
#include <functional>

namespace spirv_run {

/// Forks and calls Work, which returns the reply or executes a program that
/// writes it to ReplyDescriptor. Subject names the work in messages.
Result<Reply>
runInChild(const std::string &Subject, double TimeoutSeconds,
           const std::function<Result<Reply>(int ReplyDescriptor)> &Work);

/// The place of a file in the project's libexec folder.
std::filesystem::path internalPath(const std::string &Name);

} // namespace spirv_run

#endif
