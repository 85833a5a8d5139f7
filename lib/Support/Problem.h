// Describes one error, warning or remark, with its source location.

#ifndef SPIRV_LEGALIZE_SUPPORT_PROBLEM_H
#define SPIRV_LEGALIZE_SUPPORT_PROBLEM_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace spirv_legalize {

enum class Severity { Error, Warning, Remark };

/// An empty name or a zero means unknown.
struct Place {
  std::string File;
  unsigned Line = 0;
  unsigned Column = 0;
  std::string Function;
};

struct Problem {
  Severity Level = Severity::Error;
  Place Where;
  std::string Message;
  /// The calls through which the code was inlined, innermost first.
  std::vector<Place> InlinedAt = {};
  std::string Instruction = {};
  std::string Hint = {};
};

llvm::StringRef nameOf(Severity Level);

/// Lines in clang's style, each with its line end. LLVM's diagnostic handlers
/// print the severity themselves.
std::string render(const Problem &P, bool WithSeverity = true);

inline llvm::Error makeError(const llvm::Twine &Message) {
  return llvm::createStringError(llvm::inconvertibleErrorCode(), Message);
}

} // namespace spirv_legalize

#endif
