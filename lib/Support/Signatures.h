// Changes the signatures of functions.

#ifndef SPIRV_LEGALIZE_SUPPORT_SIGNATURES_H
#define SPIRV_LEGALIZE_SUPPORT_SIGNATURES_H

#include "llvm/IR/IRBuilder.h"

namespace spirv_legalize {

/// Replaces a function by one of another type, which takes its name, metadata
/// and body, and the attributes of all that keeps its type. Parameters keep
/// their places; more may follow. The old function goes with this object.
class SignatureChange {
public:
  SignatureChange(llvm::Function &F, llvm::FunctionType *Ty);
  SignatureChange(const SignatureChange &) = delete;
  ~SignatureChange() { Old.eraseFromParent(); }

  /// A call of New like Call, which is left to the caller to erase.
  llvm::CallInst *recreateCall(llvm::IRBuilderBase &B, llvm::CallInst &Call,
                               llvm::ArrayRef<llvm::Value *> Args) const;

  llvm::Function &Old, &New;
  /// Old and new parameters whose type changed. The body still uses the old.
  llvm::SmallVector<std::pair<llvm::Argument *, llvm::Argument *>> Retyped;
  /// They name New, but still have the old type.
  const llvm::SmallVector<llvm::CallInst *> Calls;

private:
  llvm::AttributeList withoutRetyped(llvm::AttributeList Attributes) const;
};

/// Moves F's body into an internal function, which F and its callers then call.
llvm::Function *moveBehindWrapper(llvm::Function &F, llvm::StringRef Suffix);

/// Whether F has a body and calls, and may get another signature for those.
bool isOnlyCalled(llvm::Function &F);

/// F, or if it is exported its body, which it then only wraps.
llvm::Function &internalBodyOf(llvm::Function &F);

/// For a function, or a call of one, that now passes values through memory.
template <typename FunctionOrCall>
void forgetMemoryEffects(FunctionOrCall &Holder) {
  Holder.removeFnAttr(llvm::Attribute::Memory);
  Holder.removeFnAttr(llvm::Attribute::Speculatable);
}

/// Gives F, which has no body, one that only calls Callee.
void forwardCall(llvm::Function &F, llvm::Function &Callee);

} // namespace spirv_legalize

#endif
