// A value, or a message with the exit status that goes with it.

#ifndef SPIRV_LEGALIZE_RUNTIME_CHECK_LAUNCH_RESULT_H
#define SPIRV_LEGALIZE_RUNTIME_CHECK_LAUNCH_RESULT_H

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace spirv_run {

using Bytes = std::vector<uint8_t>;

enum class ExitStatus {
  Done = 0,
  BadInput = 1,
  Different = 1,
  Usage = 2,
  RunFailed = 3,
  ItemFailed = 4
};

struct Failure {
  ExitStatus Status;
  std::string Message;
};

/// Empty on success.
using MaybeFailure = std::optional<Failure>;

inline Failure badInput(std::string Message) {
  return {ExitStatus::BadInput, std::move(Message)};
}
inline Failure badUsage(std::string Message) {
  return {ExitStatus::Usage, std::move(Message)};
}
inline Failure runFailed(std::string Message) {
  return {ExitStatus::RunFailed, std::move(Message)};
}

template <typename T> class [[nodiscard]] Result {
public:
  Result(T Value) : State(std::move(Value)) {}
  Result(Failure Error) : State(std::move(Error)) {}

  explicit operator bool() const { return std::holds_alternative<T>(State); }
  T &operator*() { return std::get<T>(State); }
  T *operator->() { return &std::get<T>(State); }
  const Failure &failure() const { return std::get<Failure>(State); }

private:
  std::variant<T, Failure> State;
};

/// "1 byte", "2 bytes".
inline std::string countOf(uint64_t Count, const std::string &Noun) {
  return std::to_string(Count) + " " + Noun + (Count == 1 ? "" : "s");
}

} // namespace spirv_run

#endif
