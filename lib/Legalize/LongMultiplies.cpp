// A multiply whose unrolled form would be long calls a loop instead.

#include "Kernel/Replace.h"
#include "Legalize/LimbFunctions.h"
#include "Legalize/Steps.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

namespace spirv_legalize {

/// About 600 instructions.
constexpr unsigned MaxUnrolledProducts = 72;

static unsigned countProducts(const Legality &Types, Instruction &I) {
  auto LimbsIn = [&](Value *V) -> unsigned {
    const DataLayout &DL = Types.ModuleLayout;
    return divideCeil(std::min(computeKnownBits(V, DL).countMaxActiveBits(),
                               ComputeMaxSignificantBits(V, DL)),
                      Types.LimbBits);
  };
  unsigned Length = divideCeil(bitsOf(&I), Types.LimbBits), Products = 0;
  if (Length * Length <= MaxUnrolledProducts)
    return Length * Length;
  unsigned Columns = LimbsIn(I.getOperand(0));
  for (unsigned Row = LimbsIn(I.getOperand(1)); Row--;)
    Products += std::min(Columns, Length - Row);
  return Products;
}

void lowerLongMultiplies(Job &J) {
  LimbFunctions Shared(J);
  replaceScalars(
      J,
      [&](Instruction &I) {
        return I.getOpcode() == Instruction::Mul &&
               countProducts(J.Types, I) > MaxUnrolledProducts;
      },
      [&](LimbBuilder &B, Instruction &I) {
        remarkOnCost(I, "LongMultiply",
                     describe(I.getType()) +
                         " multiply becomes a loop over memory");
        Type *Ty = B.getIntNTy(alignTo(bitsOf(&I), J.Target.LimbBits));
        Value *L = B.CreateZExt(I.getOperand(0), Ty);
        Value *R = B.CreateZExt(I.getOperand(1), Ty);
        return B.CreateTrunc(Shared.multiplyLong(B, L, R), I.getType());
      });
}

} // namespace spirv_legalize
