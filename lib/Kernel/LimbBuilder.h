// An IRBuilder with operations on single limbs. It folds constant limbs at
// once, so that the code for many limbs needs no special cases for them.

#ifndef SPIRV_LEGALIZE_KERNEL_LIMBBUILDER_H
#define SPIRV_LEGALIZE_KERNEL_LIMBBUILDER_H

#include "llvm/IR/IRBuilder.h"

namespace spirv_legalize {

/// Integers of one type, least significant first.
using Limbs = llvm::SmallVector<llvm::Value *, 2>;
using LimbsRef = llvm::ArrayRef<llvm::Value *>;

bool isZero(const llvm::Value *V);

inline unsigned bitsOf(const llvm::Value *V) {
  return V->getType()->getScalarSizeInBits();
}

inline llvm::Constant *constantLike(const llvm::Value *V, uint64_t Number) {
  return llvm::ConstantInt::get(V->getType(), Number);
}

// InstSimplifyFolder would look into phis that are not filled yet, and an empty
// phi counts as non-zero.
class LimbBuilder : public llvm::IRBuilder<> {
  using Value = llvm::Value;

public:
  using IRBuilder::IRBuilder;

  Value *add(Value *L, Value *R);
  Value *sub(Value *L, Value *R);
  Value *mul(Value *L, Value *R);
  Value *mulHigh(Value *L, Value *R, bool Signed);
  Value *bitAnd(Value *L, Value *R);
  Value *bitOr(Value *L, Value *R);
  Value *bitXor(Value *L, Value *R);
  Value *shift(llvm::Instruction::BinaryOps Op, Value *V, Value *Amount);
  Value *shl(Value *V, unsigned Amount);
  Value *lshr(Value *V, unsigned Amount);
  Value *ashr(Value *V, unsigned Amount);
  Value *compare(llvm::CmpInst::Predicate Pred, Value *L, Value *R);
  Value *select(Value *Condition, Value *L, Value *R);
  /// Every bit a copy of V's sign.
  Value *signOf(Value *V);
  /// -V where Mask is all ones, and V where it is zero.
  Value *negateIf(Value *Mask, Value *V);
  /// Bits [From, From + width of Ty) of V.
  Value *field(Value *V, unsigned From, llvm::Type *Ty);
};

/// The limbs of a value that may still have any width.
Limbs splitIntoLimbs(LimbBuilder &B, llvm::Value *V, unsigned LimbBits);
/// The low bits of Value that Ty has room for.
llvm::Value *joinLimbs(LimbBuilder &B, LimbsRef Value, llvm::Type *Ty);

/// How many limbs remain without the leading ones that are the constant zero.
unsigned unsignedLength(LimbsRef Value);
/// How many limbs remain without the leading ones that only repeat the sign.
unsigned signedLength(LimbsRef Value);

inline llvm::Value *bitsOfFloat(LimbBuilder &B, llvm::Value *V) {
  return B.CreateBitCast(V, B.getIntNTy(bitsOf(V)));
}

/// Widens a half, and leaves any other value as it is.
inline llvm::Value *atLeastFloat(LimbBuilder &B, llvm::Value *V) {
  return V->getType()->isHalfTy() ? B.CreateFPExt(V, B.getFloatTy()) : V;
}

} // namespace spirv_legalize

#endif
