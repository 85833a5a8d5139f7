#include "Legalize/Limbs/FoldModulus.h"

using namespace llvm;

namespace spirv_legalize {

constexpr unsigned MaxFolds = 3;

Value *remainderByFolding(LimbBuilder &B, Value *Number, unsigned Bits,
                          const APInt &Modulus, unsigned LimbBits) {
  unsigned K = Modulus.getActiveBits(), Room = std::max(Bits, K) + 2;
  APInt M = Modulus.zextOrTrunc(Room), Mask = APInt::getLowBitsSet(Room, K),
        C = Mask - M + 1;
  if (C.isZero() || C.getActiveBits() > LimbBits || K > bitsOf(Number))
    return nullptr;
  auto Fit = [&](Value *V, unsigned Width) {
    return B.CreateZExtOrTrunc(V, B.getIntNTy(Width));
  };
  // The type rewrite learns from the narrow type which limbs are zero.
  auto Narrow = [&](Value *V, unsigned Own, unsigned Width) {
    return Fit(Fit(V, Own), Width);
  };
  // The largest value before each fold, and after the last.
  SmallVector<APInt> Bounds{APInt::getLowBitsSet(Room, Bits)};
  while (Bounds.back().uge(M + M)) {
    if (Bounds.size() > MaxFolds)
      return nullptr;
    Bounds.push_back(Bounds.back().lshr(K) * C + Mask);
  }
  Value *Rest = Number;
  // Modulo 2^k - 2^(k/2) + 1, the power 2^(3k/2) is -1. So the top quarter is
  // subtracted, and one fold is left.
  if (unsigned Top = K + K / 2;
      K % 2 == 0 && C.isMask(K / 2) && Bits > Top && Bits <= 2 * K) {
    Value *Low = Fit(Rest, K), *Quarter = Fit(B.lshr(Rest, Top), K);
    Value *Wrap = B.select(B.CreateICmpULT(Low, Quarter), B.getInt(C.trunc(K)),
                           constantLike(Low, 0));
    Rest = B.bitOr(B.shl(Narrow(B.lshr(Rest, K), K / 2, Top), K),
                   Fit(B.sub(B.sub(Low, Quarter), Wrap), Top));
    Bounds = {APInt::getLowBitsSet(Room, Top), C * C + Mask};
  }
  for (auto [Before, After] : zip(Bounds, drop_begin(Bounds))) {
    unsigned Width = alignTo(After.getActiveBits(), LimbBits);
    Value *High = Narrow(B.lshr(Rest, K), Before.getActiveBits() - K, Width);
    Rest = B.add(B.mul(High, B.getInt(C.zextOrTrunc(Width))),
                 Narrow(Rest, K, Width));
  }
  // Rest + c reaches 2^k if Rest is not below the modulus.
  Value *Low = Fit(Rest, K), *Less = B.add(Low, B.getInt(C.trunc(K)));
  Value *IsLarge = B.CreateICmpUGE(Low, B.getInt(M.trunc(K)));
  if (Bounds.back().getActiveBits() > K)
    IsLarge = B.bitOr(IsLarge, B.CreateIsNotNull(B.lshr(Rest, K)));
  return Fit(B.select(IsLarge, Less, Low), bitsOf(Number));
}

} // namespace spirv_legalize
