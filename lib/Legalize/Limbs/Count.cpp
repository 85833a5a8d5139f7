#include "Legalize/Limbs/Count.h"
#include "Kernel/Shape.h"

using namespace llvm;

namespace spirv_legalize {

static Limbs limbsOf(LimbBuilder &B, Value *V, unsigned LimbBits) {
  Shape Form(V->getType(), LimbBits);
  return splitIntoLimbs(B, V, std::max(8U, Form.limbBits()));
}

/// The zeros before the first set bit, searching from the last limb.
static Value *countZeros(LimbBuilder &B, Intrinsic::ID Counter,
                         LimbsRef Search) {
  unsigned Bits = bitsOf(Search[0]);
  Value *Found = Search[0];
  Value *Skipped = B.getInt32((Search.size() - 1) * Bits);
  for (unsigned At = 1; At < Search.size(); ++At) {
    Value *IsSet = B.CreateIsNotNull(Search[At]);
    Found = B.select(IsSet, Search[At], Found);
    Skipped =
        B.select(IsSet, B.getInt32((Search.size() - 1 - At) * Bits), Skipped);
  }
  Value *InLimb = B.CreateBinaryIntrinsic(Counter, Found, B.getFalse());
  return B.add(Skipped, B.CreateZExtOrTrunc(InLimb, B.getInt32Ty()));
}

Value *countLeadingZeros(LimbBuilder &B, Value *V, unsigned LimbBits) {
  Limbs Number = limbsOf(B, V, LimbBits);
  unsigned Padding = Number.size() * bitsOf(Number[0]) - bitsOf(V);
  return B.sub(countZeros(B, Intrinsic::ctlz, Number), B.getInt32(Padding));
}

Value *countTrailingZeros(LimbBuilder &B, Value *V, unsigned LimbBits) {
  Limbs Number = limbsOf(B, V, LimbBits);
  // A set bit just above the value stops the count at its width.
  if (unsigned Used = bitsOf(V) % bitsOf(Number[0]))
    Number.back() =
        B.bitOr(Number.back(), constantLike(Number[0], 1ULL << Used));
  std::reverse(Number.begin(), Number.end());
  return countZeros(B, Intrinsic::cttz, Number);
}

Value *countOnes(LimbBuilder &B, Value *V, unsigned LimbBits) {
  Value *Total = B.getInt32(0);
  for (Value *Limb : limbsOf(B, V, LimbBits))
    Total = B.add(Total, B.CreateZExtOrTrunc(
                             B.CreateUnaryIntrinsic(Intrinsic::ctpop, Limb),
                             B.getInt32Ty()));
  return Total;
}

static Value *reverseLimbs(LimbBuilder &B, Value *V, unsigned LimbBits,
                           function_ref<Value *(Value *)> ReverseOne) {
  Limbs Number = limbsOf(B, V, LimbBits);
  std::reverse(Number.begin(), Number.end());
  for (Value *&Limb : Number)
    Limb = ReverseOne(Limb);
  unsigned Bits = Number.size() * bitsOf(Number[0]);
  return B.field(joinLimbs(B, Number, B.getIntNTy(Bits)), Bits - bitsOf(V),
                 V->getType());
}

static Value *swapBytes(LimbBuilder &B, Value *Limb) {
  return bitsOf(Limb) == 8 ? Limb
                           : B.CreateUnaryIntrinsic(Intrinsic::bswap, Limb);
}

Value *reverseBytes(LimbBuilder &B, Value *V, unsigned LimbBits) {
  return reverseLimbs(B, V, LimbBits,
                      [&](Value *Limb) { return swapBytes(B, Limb); });
}

Value *reverseBits(LimbBuilder &B, Value *V, unsigned LimbBits,
                   bool ByIntrinsic) {
  return reverseLimbs(B, V, LimbBits, [&](Value *Limb) -> Value * {
    if (ByIntrinsic)
      return B.CreateUnaryIntrinsic(Intrinsic::bitreverse, Limb);
    Limb = swapBytes(B, Limb);
    for (auto [Distance, Pattern] :
         {std::pair(4, 0x0f), {2, 0x33}, {1, 0x55}}) {
      Value *Mask = B.getInt(APInt::getSplat(bitsOf(Limb), APInt(8, Pattern)));
      Value *Down = B.bitAnd(B.lshr(Limb, Distance), Mask);
      Limb = B.bitOr(Down, B.shl(B.bitAnd(Limb, Mask), Distance));
    }
    return Limb;
  });
}

} // namespace spirv_legalize
