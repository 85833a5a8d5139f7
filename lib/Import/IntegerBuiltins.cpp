// Expands the bit fields and integer dot products of OpenCL's extensions into
// plain arithmetic. The emitters would need a SPIR-V extension for them.

#include "Import/Steps.h"
#include "Kernel/Builtins.h"
#include "Kernel/Replace.h"

using namespace llvm;

namespace spirv_legalize {

/// V of any integer type, in each lane of Like's type.
static Value *splatLike(LimbBuilder &B, Value *V, Value *Like) {
  Type *Ty = Like->getType();
  V = B.CreateZExtOrTrunc(V, Ty->getScalarType());
  return Ty->isVectorTy() ? B.CreateVectorSplat(laneCount(Ty), V) : V;
}

static Value *lowerBitOperation(LimbBuilder &B, Instruction &I) {
  Value *X = I.getOperand(0), *Zero = Constant::getNullValue(X->getType());
  if (calls<Builtin::BitReverse>(I))
    return B.CreateUnaryIntrinsic(Intrinsic::bitreverse, X);
  bool Inserts = calls<Builtin::BitFieldInsert>(I);
  Value *Count = splatLike(B, I.getOperand(2 + Inserts), X);
  // An empty field may start past the end, and is chosen apart.
  Value *InRange = ConstantInt::get(X->getType(), bitsOf(X) - 1);
  Value *Offset =
            B.CreateAnd(splatLike(B, I.getOperand(1 + Inserts), X), InRange),
        *Rest = B.CreateAnd(B.CreateNeg(Count), InRange);
  Value *Top =
      B.CreateShl(Inserts ? I.getOperand(1) : B.CreateLShr(X, Offset), Rest);
  Value *Field = !Inserts && describeCall(I).IsSigned ? B.CreateAShr(Top, Rest)
                                                      : B.CreateLShr(Top, Rest);
  if (Inserts) {
    Value *Ones = B.CreateLShr(Constant::getAllOnesValue(X->getType()), Rest);
    Value *Others = B.CreateAnd(X, B.CreateNot(B.CreateShl(Ones, Offset)));
    Field = B.CreateOr(Others, B.CreateShl(Field, Offset));
  }
  return B.CreateSelect(B.CreateICmpEQ(Count, Zero), Inserts ? X : Zero, Field);
}

static Value *lowerDot(LimbBuilder &B, Instruction &I) {
  bool LeftSigned = describeCall(I).IsSigned,
       RightSigned = describeCall(I).IsOtherSigned;
  auto Widen = [&](Value *V, bool Signed) {
    if (!V->getType()->isVectorTy())
      V = B.CreateBitCast(V, FixedVectorType::get(B.getInt8Ty(), 4));
    return B.CreateIntCast(V, V->getType()->getWithNewType(I.getType()),
                           Signed);
  };
  Value *Left = Widen(I.getOperand(0), LeftSigned);
  Value *Sum =
      B.CreateAddReduce(B.CreateMul(Left, Widen(I.getOperand(1), RightSigned)));
  if (calls<Builtin::Dot>(I))
    return Sum;
  return B.CreateBinaryIntrinsic(
      LeftSigned || RightSigned ? Intrinsic::sadd_sat : Intrinsic::uadd_sat,
      Sum, I.getOperand(2));
}

/// A scalar factor holds four bytes.
static bool isIntegerDot(Instruction &I) {
  if (!calls<Builtin::Dot, Builtin::DotAccumulate>(I) ||
      !I.getType()->isIntegerTy())
    return false;
  Type *Ty = I.getOperand(0)->getType();
  return Ty->isVectorTy() || Ty->isIntegerTy(32);
}

void lowerIntegerBuiltins(Job &J) {
  if (!J.Target.supports(Feature::BitInstructions))
    replaceInstructions(J,
                        calls<Builtin::BitReverse, Builtin::BitFieldInsert,
                              Builtin::BitFieldExtract>,
                        lowerBitOperation);
  replaceInstructions(J, isIntegerDot, lowerDot);
}

} // namespace spirv_legalize
