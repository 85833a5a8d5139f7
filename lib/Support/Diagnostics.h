// Collects problems, and works out where in the source each one is.

#ifndef SPIRV_LEGALIZE_SUPPORT_DIAGNOSTICS_H
#define SPIRV_LEGALIZE_SUPPORT_DIAGNOSTICS_H

#include "Support/Problem.h"
#include "llvm/IR/Module.h"

namespace spirv_legalize {

class Diagnostics {
public:
  explicit Diagnostics(const llvm::Module &M) : M(M) {}

  /// At is an instruction, a function or a variable; null is the whole module.
  void error(const llvm::Value *At, const llvm::Twine &Message,
             const llvm::Twine &Hint);
  void warning(const llvm::Value *At, const llvm::Twine &Message,
               const llvm::Twine &Hint);

  bool failed() const { return Failed; }
  const std::vector<Problem> &problems() const { return Problems; }

  /// Hands all that was collected to the context's diagnostic handler.
  void reportToContext() const;

private:
  void add(Severity Level, const llvm::Value *At, const llvm::Twine &Message,
           const llvm::Twine &Hint);

  const llvm::Module &M;
  std::vector<Problem> Problems;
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
