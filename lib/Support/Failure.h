// Defines an llvm::Error that carries a source location.

#ifndef SPIRV_LEGALIZE_SUPPORT_FAILURE_H
#define SPIRV_LEGALIZE_SUPPORT_FAILURE_H

#include "Support/Problem.h"
#include "llvm/Support/Error.h"

namespace spirv_legalize {

/// The exit statuses of the tool.
enum class Status {
  Done = 0,
  Refused = 1,
  Usage = 2,
  Failed = 3,
  ItemFailed = 4
};

constexpr llvm::StringLiteral ReproducerHint =
    "--save-temps keeps the files that reproduce this";
/// How much of what another program said is quoted.
constexpr size_t MaxQuoteChars = 1000;

class Failure : public llvm::ErrorInfo<Failure> {
public:
  Failure(Status Result, Problem Details)
      : Result(Result), Details(std::move(Details)) {}

  void log(llvm::raw_ostream &OS) const override { OS << render(Details); }
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }

  Status Result;
  Problem Details;
  static inline char ID = 0;
};

/// Quote is what another program said, or a line of the input.
inline llvm::Error fail(Status Result, const llvm::Twine &Message,
                        llvm::StringRef Hint, llvm::StringRef Quote = "",
                        Place Where = {}) {
  return llvm::make_error<Failure>(
      Result, Problem{Severity::Error,
                      std::move(Where),
                      Message.str(),
                      {},
                      Quote.trim().take_front(MaxQuoteChars).str(),
                      Hint.str()});
}

} // namespace spirv_legalize

#endif
