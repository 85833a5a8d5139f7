#include "Import/HostMath.h"
#include <cmath>
#include <cstring>
#include <limits>

using namespace llvm;

namespace spirv_legalize {

template <typename T>
static Constant *computeIn(StringRef Name, ArrayRef<Constant *> Args) {
  Type *Ty = Args[0]->getType();
  if (Ty->getFPMantissaWidth() != std::numeric_limits<T>::digits)
    return nullptr;
  unsigned Bits = Ty->getScalarSizeInBits();
  T X[2] = {};
  for (auto [Number, Arg] : zip(X, Args))
    std::memcpy(
        &Number,
        cast<ConstantFP>(Arg)->getValueAPF().bitcastToAPInt().getRawData(),
        Bits / 8);
  std::optional<T> Result;
  // clang-format off
#define ONE(F) if (Name == #F && Args.size() == 1) Result = std::F(X[0]);
#define TWO(F) if (Name == #F && Args.size() == 2) Result = std::F(X[0], X[1]);
  ONE(acos) ONE(acosh) ONE(asin) ONE(asinh) ONE(atan) ONE(atanh) ONE(cbrt)
  ONE(cos) ONE(cosh) ONE(erf) ONE(erfc) ONE(exp) ONE(exp2) ONE(expm1) ONE(log)
  ONE(log10) ONE(log1p) ONE(log2) ONE(logb) ONE(sin) ONE(sinh) ONE(sqrt)
  ONE(tan) ONE(tanh) ONE(tgamma) TWO(atan2) TWO(fdim) TWO(hypot) TWO(nextafter)
  TWO(pow) TWO(remainder)
#undef ONE
#undef TWO
      // clang-format on
      if (!Result) return nullptr;
  uint64_t Words[2] = {};
  std::memcpy(Words, &*Result, Bits / 8);
  return ConstantFP::get(Ty->getContext(),
                         APFloat(Ty->getFltSemantics(), APInt(Bits, Words)));
}

Constant *computeOnHost(StringRef Name, ArrayRef<Constant *> Args) {
  if (Args.empty() || any_of(Args, [&](Constant *Arg) {
        return !isa<ConstantFP>(Arg) || Arg->getType() != Args[0]->getType() ||
               Arg->getType()->isVectorTy();
      }))
    return nullptr;
  Type *Ty = Args[0]->getType();
  return Ty->isFloatTy()    ? computeIn<float>(Name, Args)
         : Ty->isDoubleTy() ? computeIn<double>(Name, Args)
                            : computeIn<long double>(Name, Args);
}

} // namespace spirv_legalize
