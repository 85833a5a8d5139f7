// `mad_sat` as arithmetic of twice the width.

#ifndef SPIRV_LEGALIZE_WORKAROUNDS_SATURATEDPRODUCT_H
#define SPIRV_LEGALIZE_WORKAROUNDS_SATURATEDPRODUCT_H

#include "Floats/Steps.h"
#include "Target/Builtins.h"

namespace spirv_legalize {

inline bool isSaturatedProduct(const llvm::Instruction &I) {
  return llvm::is_contained({"mad_sat", "s_mad_sat", "u_mad_sat"},
                            plainName(I));
}

inline bool isSignedProduct(const llvm::Instruction &I) {
  return plainName(I) == "mad_sat"
             ? firstParameterOf(
                   *llvm::cast<llvm::CallInst>(I).getCalledFunction())
                   .IsSigned
             : plainName(I) == "s_mad_sat";
}

inline llvm::Value *widenSaturatedProduct(LimbBuilder &B,
                                          llvm::Instruction &I) {
  bool IsSigned = isSignedProduct(I);
  llvm::Type *Ty = I.getType(),
             *WideTy = Ty->getWithNewBitWidth(2 * bitsOf(&I));
  auto Widen = [&](llvm::Value *V) {
    return B.CreateIntCast(V, WideTy, IsSigned);
  };
  llvm::Value *Left = Widen(I.getOperand(0)),
              *Product = B.CreateMul(Left, Widen(I.getOperand(1))),
              *Sum = B.CreateAdd(Product, Widen(I.getOperand(2))),
              *Low = B.CreateTrunc(Sum, Ty),
              *Limit = llvm::Constant::getAllOnesValue(Ty);
  if (IsSigned)
    Limit = B.CreateXor(B.CreateSExt(B.CreateIsNeg(Sum), Ty),
                        B.CreateLShr(Limit, 1));
  return B.CreateSelect(B.CreateICmpEQ(Widen(Low), Sum), Low, Limit);
}

} // namespace spirv_legalize

#endif
