#include "Kernel/LimbBuilder.h"
#include "Kernel/BuiltinCalls.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace spirv_legalize {

bool isZero(const Value *V) {
  return isa<Constant>(V) && cast<Constant>(V)->isNullValue();
}

static bool isAllOnes(const Value *V) {
  return isa<Constant>(V) && cast<Constant>(V)->isAllOnesValue();
}

static void constantLast(Value *&L, Value *&R) {
  if (isa<Constant>(L) && !isZero(R))
    std::swap(L, R);
}

static bool isSignMask(Value *V) {
  return match(V, m_AShr(m_Value(), m_SpecificInt(bitsOf(V) - 1)));
}

Value *LimbBuilder::add(Value *L, Value *R) {
  constantLast(L, R);
  return isZero(R) ? L : CreateAdd(L, R);
}

Value *LimbBuilder::sub(Value *L, Value *R) {
  return isZero(R) ? L : CreateSub(L, R);
}

Value *LimbBuilder::mul(Value *L, Value *R) {
  constantLast(L, R);
  return isZero(R) ? R : match(R, m_One()) ? L : CreateMul(L, R);
}

Value *LimbBuilder::mulHigh(Value *L, Value *R, bool Signed) {
  constantLast(L, R);
  if (isZero(R))
    return R;
  if (auto *Factor = dyn_cast<ConstantInt>(R)) {
    const APInt &C = Factor->getValue();
    unsigned Bits = bitsOf(R);
    if (auto *Other = dyn_cast<ConstantInt>(L)) {
      const APInt &D = Other->getValue();
      APInt Product = Signed ? C.sext(2 * Bits) * D.sext(2 * Bits)
                             : C.zext(2 * Bits) * D.zext(2 * Bits);
      return getInt(Product.extractBits(Bits, Bits));
    }
    if (C.isOne())
      return Signed ? signOf(L) : constantLike(L, 0);
    if (C.isPowerOf2() && !Signed)
      return lshr(L, Bits - C.logBase2());
  }
  return callBuiltin(*this, Builtin::MulHigh, L->getType(), {L, R},
                     Signed ? "s" : "u");
}

Value *LimbBuilder::bitAnd(Value *L, Value *R) {
  constantLast(L, R);
  return isZero(R) ? R : isAllOnes(R) || L == R ? L : CreateAnd(L, R);
}

Value *LimbBuilder::bitOr(Value *L, Value *R) {
  constantLast(L, R);
  return isAllOnes(R) ? R : isZero(R) || L == R ? L : CreateOr(L, R);
}

Value *LimbBuilder::bitXor(Value *L, Value *R) {
  constantLast(L, R);
  return isZero(R) ? L : L == R ? constantLike(L, 0) : CreateXor(L, R);
}

Value *LimbBuilder::shift(Instruction::BinaryOps Op, Value *V, Value *Amount) {
  if (isZero(V) || isZero(Amount) || (Op == Instruction::AShr && isSignMask(V)))
    return V;
  return CreateBinOp(Op, V, Amount);
}

Value *LimbBuilder::shl(Value *V, unsigned Amount) {
  return shift(Instruction::Shl, V, constantLike(V, Amount));
}

Value *LimbBuilder::lshr(Value *V, unsigned Amount) {
  return shift(Instruction::LShr, V, constantLike(V, Amount));
}

Value *LimbBuilder::ashr(Value *V, unsigned Amount) {
  return shift(Instruction::AShr, V, constantLike(V, Amount));
}

Value *LimbBuilder::compare(CmpInst::Predicate Pred, Value *L, Value *R) {
  if (L == R)
    return getInt1(CmpInst::isTrueWhenEqual(Pred));
  if (isa<ConstantInt>(L) && !isa<ConstantInt>(R))
    return compare(CmpInst::getSwappedPredicate(Pred), R, L);
  if (auto *Bound = dyn_cast<ConstantInt>(R)) {
    ConstantRange Holds =
        ConstantRange::makeExactICmpRegion(Pred, Bound->getValue());
    if (Holds.isFullSet() || Holds.isEmptySet())
      return getInt1(Holds.isFullSet());
  }
  return CreateICmp(Pred, L, R);
}

Value *LimbBuilder::select(Value *Condition, Value *L, Value *R) {
  if (L == R || isAllOnes(Condition))
    return L;
  return isZero(Condition) ? R : CreateSelect(Condition, L, R);
}

Value *LimbBuilder::signOf(Value *V) { return ashr(V, bitsOf(V) - 1); }

Value *LimbBuilder::negateIf(Value *Mask, Value *V) {
  return sub(bitXor(V, Mask), Mask);
}

Value *LimbBuilder::field(Value *V, unsigned From, Type *Ty) {
  return CreateZExtOrTrunc(lshr(V, From), Ty);
}

Limbs splitIntoLimbs(LimbBuilder &B, Value *V, unsigned LimbBits) {
  Limbs Result;
  for (unsigned From = 0; From < bitsOf(V); From += LimbBits)
    Result.push_back(B.field(V, From, B.getIntNTy(LimbBits)));
  return Result;
}

Value *joinLimbs(LimbBuilder &B, LimbsRef Value, Type *Ty) {
  llvm::Value *Whole = Constant::getNullValue(Ty);
  for (auto [Index, Limb] : enumerate(Value))
    Whole = B.bitOr(Whole,
                    B.shl(B.CreateZExtOrTrunc(Limb, Ty), Index * bitsOf(Limb)));
  return Whole;
}

unsigned unsignedLength(LimbsRef Value) {
  unsigned Length = Value.size();
  while (Length > 1 && isZero(Value[Length - 1]))
    --Length;
  return Length;
}

static bool repeatsSign(Value *Upper, Value *Lower) {
  if (auto *Known = dyn_cast<ConstantInt>(Lower))
    return Known->isNegative() ? isAllOnes(Upper) : isZero(Upper);
  if (!isSignMask(Upper))
    return false;
  Value *Source = cast<User>(Upper)->getOperand(0);
  return Upper == Lower || Source == Lower ||
         match(Lower, m_AShr(m_Specific(Source), m_Value()));
}

unsigned signedLength(LimbsRef Value) {
  unsigned Length = Value.size();
  while (Length > 1 && repeatsSign(Value[Length - 1], Value[Length - 2]))
    --Length;
  return Length;
}

} // namespace spirv_legalize
