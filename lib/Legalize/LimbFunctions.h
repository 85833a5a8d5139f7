// The functions that the wide divisions, long multiplies and emulated floats of
// a module share.

#ifndef SPIRV_LEGALIZE_LEGALIZE_LIMBFUNCTIONS_H
#define SPIRV_LEGALIZE_LEGALIZE_LIMBFUNCTIONS_H

#include "Kernel/Job.h"
#include "Legalize/Limbs/WordDivide.h"

namespace spirv_legalize {

class LimbFunctions {
  using Value = llvm::Value;

public:
  explicit LimbFunctions(Job &J) : J(J), LimbBits(J.Target.LimbBits) {}

  // The operands have one type, of a whole number of limbs.

  /// Unrolled for each length that the divisor may have.
  QuotientAndRemainder divide(LimbBuilder &B, Value *Dividend, Value *Divisor,
                              std::optional<Reciprocal> Prepared);
  /// For a GPU. The divisor may be narrower than the dividend.
  QuotientAndRemainder divide(LimbBuilder &B, Value *Dividend, WordDivisor By);
  /// For a GPU, and operands of one limb.
  QuotientAndRemainder divideLimb(LimbBuilder &B, Value *Dividend,
                                  Value *Divisor, bool Signed);
  /// By loops over memory.
  QuotientAndRemainder divideLong(LimbBuilder &B, Value *Dividend,
                                  Value *Divisor, bool Signed);
  Value *multiplyLong(LimbBuilder &B, Value *L, Value *R);

  /// Calls the function of that name, which Build writes at its first use.
  using BodyBuilder =
      llvm::function_ref<Value *(LimbBuilder &, llvm::ArrayRef<Value *>)>;
  Value *call(LimbBuilder &B, const llvm::Twine &Name, llvm::Type *Result,
              llvm::ArrayRef<Value *> Args, BodyBuilder Build);

private:
  /// Three variables, each a limb longer than Ty; the last two hold L and R.
  std::array<Value *, 3> spill(LimbBuilder &B, Value *L, Value *R);
  Value *reload(LimbBuilder &B, llvm::Type *Ty, Value *Variable);

  Job &J;
  const unsigned LimbBits;
  llvm::StringMap<llvm::Function *> Made;
  llvm::DenseMap<std::pair<llvm::Function *, llvm::Type *>,
                 std::array<Value *, 3>>
      Scratch;
};

} // namespace spirv_legalize

#endif
