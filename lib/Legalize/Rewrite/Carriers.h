// Gives each parameter or result of an illegal type a legal one, its carrier.
// Linking and the host's arguments depend on these forms, so they never change.
// docs/abi.md lists them.

#ifndef SPIRV_LEGALIZE_LEGALIZE_REWRITE_CARRIERS_H
#define SPIRV_LEGALIZE_LEGALIZE_REWRITE_CARRIERS_H

#include "Legalize/Rewrite/ValueTable.h"

namespace spirv_legalize {

class Carriers {
public:
  Carriers(const LeafLayout &Layout, bool InKernel)
      : Layout(Layout), Types(Layout.Types), InKernel(InKernel) {}

  llvm::FunctionType *signatureOf(llvm::FunctionType *Old) const;
  llvm::AttributeList attributesOf(llvm::FunctionType *Old,
                                   llvm::AttributeList Attributes) const;

  /// The carrier of V, or null if it is a result that has no leaves.
  llvm::Value *packResult(LimbBuilder &B, ValueTable &Values, llvm::Value *V,
                          llvm::AttributeSet Attributes) const;
  llvm::Value *packArgument(LimbBuilder &B, ValueTable &Values, llvm::Value *V,
                            llvm::AttributeSet Attributes) const;
  Leaves unpack(LimbBuilder &B, llvm::Value *Carrier, llvm::Type *Ty) const;

private:
  llvm::Type *carrierOf(llvm::Type *Ty) const;
  llvm::Type *fieldFor(llvm::Type *LeafTy) const;
  /// The `byval` type in which a kernel takes Ty, if it needs one.
  llvm::Type *storageOf(llvm::Type *Ty) const;
  llvm::AttributeSet attributesOf(llvm::Type *Ty, llvm::AttributeSet Old) const;

  const LeafLayout &Layout;
  const Legality &Types;
  const bool InKernel;
};

} // namespace spirv_legalize

#endif
