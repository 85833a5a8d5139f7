// Computes `mad_sat` with arithmetic of twice the width.

#ifndef SPIRV_LEGALIZE_TARGET_SATURATEDPRODUCT_H
#define SPIRV_LEGALIZE_TARGET_SATURATEDPRODUCT_H

#include "Kernel/Builtins.h"
#include "Kernel/LimbBuilder.h"

namespace spirv_legalize {

inline llvm::Value *widenSaturatedProduct(LimbBuilder &B,
                                          llvm::Instruction &I) {
  bool IsSigned = describeCall(I).IsSigned;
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
