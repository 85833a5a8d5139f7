// Every failure of a work-item is a trap in kernel IR. Metadata on the trap
// keeps what the host is to be told about it.

#ifndef SPIRV_LEGALIZE_KERNEL_FAILURESITE_H
#define SPIRV_LEGALIZE_KERNEL_FAILURESITE_H

#include "llvm/IR/IRBuilder.h"
#include <optional>
#include <string>

namespace spirv_legalize {

struct FailureSite {
  enum Kind : unsigned {
    Failure,
    /// The program has just printed a report of its own.
    PrintedFailure,
    /// The item only ends, as by `exit(0)`.
    NoFailure,
  };

  /// A site at the source line of I, or else in its function.
  static FailureSite at(const llvm::Instruction &I, const llvm::Twine &Cause);
  /// Empty if the trap has none yet.
  static std::optional<FailureSite> of(const llvm::Instruction &Trap);

  void attachTo(llvm::Instruction &Trap) const;
  /// Inserts a trap that has this site.
  void createTrap(llvm::IRBuilderBase &B) const;

  /// One line of text, which the number of the source line completes if that is
  /// known: "assertion 'n > 0' at sum.c:".
  std::string describe() const;

  /// For example "abort", or "assertion 'n > 0'".
  std::string Cause;
  /// The source file. If the line is 0, this is the function, or else empty.
  std::string Place;
  unsigned Line = 0;
  Kind Is = Failure;
};

/// The text on one line, and cut short if it is long.
std::string abridge(llvm::StringRef Text);

} // namespace spirv_legalize

#endif
