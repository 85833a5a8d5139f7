// Inlines calls that a lowering must see through, up to a limit.

#ifndef SPIRV_LEGALIZE_KERNEL_INLINER_H
#define SPIRV_LEGALIZE_KERNEL_INLINER_H

#include "Kernel/Job.h"
#include "Support/Functions.h"

namespace spirv_legalize {

/// Never inlines a recursive function. Past the limit it reports an error, and
/// inlines no more.
class Inliner {
public:
  /// Reason completes "calls are inlined because".
  Inliner(Job &J, llvm::StringRef Reason)
      : J(J), Reason(Reason), Recursive(recursiveFunctions(J.M)) {}

  /// Inlines the wanted calls that Caller has now. Returns whether it did.
  bool inlineOnce(llvm::Function &Caller,
                  llvm::function_ref<bool(llvm::CallBase &)> IsWanted);

  /// Inlines until none of Callers calls one of Callees, and erases the callees
  /// that are then unused.
  void flatten(llvm::ArrayRef<llvm::Function *> Callers,
               const FunctionSet &Callees);

private:
  bool inlineCalls(llvm::Function &Caller,
                   llvm::function_ref<bool(llvm::CallBase &)> IsWanted,
                   bool Repeats);

  Job &J;
  const llvm::StringRef Reason;
  const FunctionSet Recursive;
};

} // namespace spirv_legalize

#endif
