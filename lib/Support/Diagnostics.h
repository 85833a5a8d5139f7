// Collects problems, and works out where in the source each one is.

#ifndef SPIRV_LEGALIZE_SUPPORT_DIAGNOSTICS_H
#define SPIRV_LEGALIZE_SUPPORT_DIAGNOSTICS_H

#include "Support/Problem.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueMap.h"
#include <map>
#include <optional>

namespace spirv_legalize {

/// Why something cannot be compiled, and what to do.
struct Refusal {
  std::string Cause;
  std::string Hint;
  bool IsLimit = false;
};

/// Empty if nothing is wrong.
using Verdict = std::optional<Refusal>;

class Diagnostics {
public:
  explicit Diagnostics(const llvm::Module &M);

  /// At is an instruction, a function or a variable; null is the whole module.
  void error(const llvm::Value *At, const llvm::Twine &Message,
             const llvm::Twine &Hint);
  void error(const llvm::Value *At, const Refusal &Reason) {
    error(At, Reason.Cause, Reason.Hint);
  }
  void warning(const llvm::Value *At, const llvm::Twine &Message,
               const llvm::Twine &Hint);

  bool failed() const { return Failed; }
  /// In the order of the input's globals and functions, whichever step found
  /// them.
  std::vector<Problem> problems() const;

  /// Hands all that was collected to the context's diagnostic handler.
  void reportToContext() const;

private:
  void add(Severity Level, const llvm::Value *At, const llvm::Twine &Message,
           const llvm::Twine &Hint);

  const llvm::Module &M;
  llvm::ValueMap<const llvm::Value *, size_t> Positions;
  std::multimap<size_t, Problem> Problems;
  /// For each cause of an error: its first report, its hint, and how many
  /// further places have it.
  llvm::StringMap<std::tuple<Problem *, std::string, unsigned>> Causes;
  bool Failed = false;
};

/// The type as LLVM spells it, or its kind if that would be long.
std::string describe(const llvm::Type *Ty);

/// Points at a costly expansion, for -pass-remarks=spirv-legalize.
void remarkOnCost(const llvm::Instruction &At, llvm::StringRef Name,
                  const llvm::Twine &Message);

/// The place of an instruction, a function or a variable of M.
Problem problemAt(const llvm::Module &M, const llvm::Value *At);

} // namespace spirv_legalize

#endif
