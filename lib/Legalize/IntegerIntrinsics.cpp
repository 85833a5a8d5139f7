// Integer intrinsics become plain arithmetic, of any width.

#include "Kernel/Intrinsics.h"
#include "Kernel/Replace.h"
#include "Legalize/Limbs/Count.h"
#include "Legalize/Steps.h"
#include "Support/Compat.h"

using namespace llvm;

namespace spirv_legalize {

namespace {

/// The operands and the result of one call.
class IntrinsicExpander {
public:
  IntrinsicExpander(Job &J, LimbBuilder &B, IntrinsicInst &Call)
      : J(J), B(B), Call(Call), X(Call.getArgOperand(0)),
        Y(Call.arg_size() > 1 ? Call.getArgOperand(1) : nullptr),
        Ty(X->getType()), Bits(bitsOf(X)) {}

  Value *run();

private:
  using Checked = std::pair<Value *, Value *>;
  Checked checked(Instruction::BinaryOps Op, bool Signed);
  Value *saturate(Checked Result, bool Signed, Value *Negative);
  Value *clamp(Value *Wide, bool Signed);
  Value *saturatingShift(bool Signed);
  Value *funnelShift(bool Left);
  Value *threeWay(bool Signed);
  Value *carrylessProduct();
  Value *fixedPoint(bool Divide, bool Signed, bool Saturating);
  Value *isNegative(Value *V) { return B.CreateIsNeg(V); }

  Job &J;
  LimbBuilder &B;
  IntrinsicInst &Call;
  Value *X, *Y;
  Type *Ty;
  unsigned Bits;
};

} // namespace

static bool hasBitReverse(const Profile &Target) {
  return (!Target.suffers(Fault::BitReverse) &&
          !Target.suffers(Fault::ExportedReverse)) ||
         Target.supports(Feature::BitInstructions);
}

IntrinsicExpander::Checked IntrinsicExpander::checked(Instruction::BinaryOps Op,
                                                      bool Signed) {
  if (Op == Instruction::Mul) {
    Type *WideTy = B.getIntNTy(2 * Bits);
    Value *Left = B.CreateIntCast(X, WideTy, Signed);
    Value *Full = B.CreateMul(Left, B.CreateIntCast(Y, WideTy, Signed));
    Value *Low = B.CreateTrunc(Full, Ty), *High = B.field(Full, Bits, Ty);
    return {Low,
            B.CreateICmpNE(High, Signed ? B.signOf(Low) : constantLike(X, 0))};
  }
  bool Adds = Op == Instruction::Add;
  Value *Result = B.CreateBinOp(Op, X, Y);
  if (!Signed)
    return {Result, Adds ? B.CreateICmpULT(Result, X) : B.CreateICmpULT(X, Y)};
  Value *Flipped = B.bitXor(Result, X);
  return {Result,
          isNegative(B.bitAnd(Flipped, B.bitXor(Adds ? Result : X, Y)))};
}

/// Negative says toward which end a result overflowed.
Value *IntrinsicExpander::saturate(Checked Result, bool Signed,
                                   Value *Negative) {
  APInt Max =
      Signed ? APInt::getSignedMaxValue(Bits) : APInt::getMaxValue(Bits);
  return B.select(Result.second,
                  B.select(Negative, B.getInt(~Max), B.getInt(Max)),
                  Result.first);
}

Value *IntrinsicExpander::clamp(Value *Wide, bool Signed) {
  Value *Narrow = B.CreateTrunc(Wide, Ty);
  Value *Lost =
      B.CreateICmpNE(B.CreateIntCast(Narrow, Wide->getType(), Signed), Wide);
  return saturate({Narrow, Lost}, Signed,
                  Signed ? isNegative(Wide) : B.getFalse());
}

Value *IntrinsicExpander::saturatingShift(bool Signed) {
  Value *Shifted = B.CreateShl(X, Y);
  Value *Back = Signed ? B.CreateAShr(Shifted, Y) : B.CreateLShr(Shifted, Y);
  return saturate({Shifted, B.CreateICmpNE(Back, X)}, Signed,
                  Signed ? isNegative(X) : B.getFalse());
}

Value *IntrinsicExpander::funnelShift(bool Left) {
  if (Bits == 1)
    return Left ? X : Y;
  Value *Amount = Call.getArgOperand(2);
  Amount = isPowerOf2_32(Bits) ? B.bitAnd(Amount, constantLike(X, Bits - 1))
                               : B.CreateURem(Amount, constantLike(X, Bits));
  // A shift by the whole width is poison, so the other half moves in two steps.
  Value *Short = B.CreateZExtOrTrunc(Amount, B.getIntNTy(std::min(Bits, 16U)));
  Value *Rest = B.CreateZExt(B.sub(constantLike(Short, Bits - 1), Short), Ty);
  Value *High =
      B.shift(Instruction::Shl, Left ? X : B.shl(X, 1), Left ? Amount : Rest);
  Value *Low =
      B.shift(Instruction::LShr, Left ? B.lshr(Y, 1) : Y, Left ? Rest : Amount);
  return B.bitOr(High, Low);
}

Value *IntrinsicExpander::threeWay(bool Signed) {
  auto Above = [&](Value *L, Value *R) {
    return B.CreateZExt(
        B.CreateICmp(Signed ? CmpInst::ICMP_SGT : CmpInst::ICMP_UGT, L, R),
        Call.getType());
  };
  Value *Greater = Above(X, Y);
  return B.sub(Greater, Above(Y, X));
}

Value *IntrinsicExpander::carrylessProduct() {
  Value *Product = constantLike(X, 0);
  for (unsigned Bit = 0; Bit < Bits; ++Bit)
    Product = B.bitXor(Product, B.select(B.field(Y, Bit, B.getInt1Ty()),
                                         B.shl(X, Bit), constantLike(X, 0)));
  return Product;
}

/// Rounds toward minus infinity, as LLVM's own expansion does.
Value *IntrinsicExpander::fixedPoint(bool Divide, bool Signed,
                                     bool Saturating) {
  unsigned Scale = cast<ConstantInt>(Call.getArgOperand(2))->getZExtValue();
  Type *WideTy = B.getIntNTy(2 * Bits + Divide);
  Value *L = B.CreateIntCast(X, WideTy, Signed);
  Value *R = B.CreateIntCast(Y, WideTy, Signed), *Wide;
  if (!Divide) {
    Wide = B.CreateMul(L, R);
    Wide = Signed ? B.ashr(Wide, Scale) : B.lshr(Wide, Scale);
  } else if (L = B.shl(L, Scale); Signed) {
    Value *Inexact = B.CreateIsNotNull(B.CreateSRem(L, R));
    Value *RoundDown = B.bitAnd(Inexact, isNegative(B.bitXor(X, Y)));
    Wide = B.CreateSDiv(L, R);
    Wide = B.sub(Wide, B.CreateZExt(RoundDown, WideTy));
  } else {
    Wide = B.CreateUDiv(L, R);
  }
  return Saturating ? clamp(Wide, Signed) : B.CreateTrunc(Wide, Ty);
}

Value *IntrinsicExpander::run() {
  if (auto *Op = dyn_cast<BinaryOpIntrinsic>(&Call)) {
    Checked Result = checked(Op->getBinaryOp(), Op->isSigned());
    if (isa<WithOverflowInst>(Op))
      return makePair(B, Call.getType(), Result.first, Result.second);
    return saturate(Result, Op->isSigned(),
                    Op->isSigned()
                        ? isNegative(X)
                        : B.getInt1(Op->getBinaryOp() == Instruction::Sub));
  }
  if (auto *Op = dyn_cast<MinMaxIntrinsic>(&Call))
    return B.select(B.CreateICmp(Op->getPredicate(), X, Y), X, Y);

  Intrinsic::ID Id = Call.getIntrinsicID();
  StringRef Name = Intrinsic::getBaseName(Id);
  bool Signed = Name.starts_with("llvm.s");
  if (Name == "llvm.clmul")
    return carrylessProduct();
  if (Name.contains(".fix"))
    return fixedPoint(Name.contains("div"), Signed, Name.ends_with(".sat"));
  unsigned LimbBits = J.Target.LimbBits;
  switch (Id) {
  case Intrinsic::sshl_sat:
  case Intrinsic::ushl_sat:
    return saturatingShift(Signed);
  case Intrinsic::fshl:
  case Intrinsic::fshr:
    return funnelShift(Id == Intrinsic::fshl);
  case compat::SignedCompare:
  case compat::UnsignedCompare:
    return threeWay(Signed);
  case Intrinsic::abs:
    return B.negateIf(B.signOf(X), X);
  case Intrinsic::ctlz:
    return B.CreateZExtOrTrunc(countLeadingZeros(B, X, LimbBits), Ty);
  case Intrinsic::cttz:
    return B.CreateZExtOrTrunc(countTrailingZeros(B, X, LimbBits), Ty);
  case Intrinsic::ctpop:
    return B.CreateZExtOrTrunc(countOnes(B, X, LimbBits), Ty);
  case Intrinsic::bswap:
    return reverseBytes(B, X, LimbBits);
  case Intrinsic::bitreverse:
    return reverseBits(B, X, LimbBits, hasBitReverse(J.Target));
  default:
    // A hint, which gives its operand or nothing.
    return X;
  }
}

static bool isLackingIntegerIntrinsic(const Job &J, Instruction &I) {
  Intrinsic::ID Id = intrinsicOf(I);
  if (!worksByLane(I) || !I.getOperand(0)->getType()->isIntOrIntVectorTy())
    return false;
  if (ruleOf(I) == IntrinsicRule::Lowered)
    return true;
  if (J.Types.hasIllegalType(I))
    return true;
  if (Id == Intrinsic::assume || Id == Intrinsic::expect)
    return false;
  if (Id == Intrinsic::abs && J.Target.suffers(Fault::AbsOfMinimum) &&
      isZero(I.getOperand(1)))
    return true;
  if (Id == Intrinsic::bitreverse && !hasBitReverse(J.Target))
    return true;
  if ((Id == compat::SignedCompare || Id == compat::UnsignedCompare) &&
      J.Target.suffers(Fault::ThreeWayCompares))
    return true;
  return I.getOperand(0)->getType()->isIntOrIntVectorTy(1);
}

void lowerIntegerIntrinsics(Job &J) {
  replaceScalars(
      J, [&](Instruction &I) { return isLackingIntegerIntrinsic(J, I); },
      [&](LimbBuilder &B, Instruction &I) -> Value * {
        if (I.getType()->isVoidTy())
          return nullptr;
        return IntrinsicExpander(J, B, cast<IntrinsicInst>(I)).run();
      });
}

} // namespace spirv_legalize
