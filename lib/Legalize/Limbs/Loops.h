// Arithmetic on numbers in memory, for types whose unrolled code would be too
// long. Each function fills the body of a helper. Lengths are i32 counts of
// limbs.

#ifndef SPIRV_LEGALIZE_LEGALIZE_LIMBS_LOOPS_H
#define SPIRV_LEGALIZE_LEGALIZE_LIMBS_LOOPS_H

#include "Kernel/LimbBuilder.h"

namespace spirv_legalize {

class LimbLoops {
  using Value = llvm::Value;

public:
  LimbLoops(LimbBuilder &B, unsigned LimbBits)
      : B(B), LimbTy(B.getIntNTy(LimbBits)), PairTy(B.getIntNTy(2 * LimbBits)),
        Zero(llvm::ConstantInt::get(LimbTy, 0)) {}

  void multiply(Value *Product, Value *L, Value *R, Value *Length);
  /// Mask is a limb of all ones or zero.
  void negateIf(Value *Number, Value *Mask, Value *Length);
  /// Rest has one limb more than Length; the dividend in it becomes the
  /// remainder. The divisor is overwritten.
  void divide(Value *Quotient, Value *Rest, Value *Divisor, Value *Length);

private:
  /// State = Body(Index, State), for each index below Count.
  Value *loop(Value *Count, Value *State,
              llvm::function_ref<Value *(Value *, Value *)> Body);
  Value *at(Value *Number, Value *Index) {
    return B.CreateGEP(LimbTy, Number, Index);
  }
  Value *load(Value *Number, Value *Index);
  void store(Value *Number, Value *Index, Value *Limb);
  Value *offset(Value *Index, int By) { return B.add(Index, B.getInt32(By)); }
  Value *widen(Value *Limb) { return B.CreateZExt(Limb, PairTy); }
  /// Stores the low limb of Pair, and returns the high one.
  Value *storeLow(Value *Number, Value *Index, Value *Pair);

  void clear(Value *Number, Value *Length);
  /// Sum += Factor * Digit. Returns the carry.
  Value *addProduct(Value *Sum, Value *Factor, Value *Digit, Value *Length);
  /// Returns the bits that left the top.
  Value *shiftLeft(Value *Number, Value *Shift, Value *Length);
  Value *divideStep(Value *Window, Value *Divisor, Value *Length,
                    Value *Inverse);

  LimbBuilder &B;
  llvm::IntegerType *LimbTy, *PairTy;
  Value *Zero;
};

} // namespace spirv_legalize

#endif
