// The bit fields and integer dot products of OpenCL's extensions, as plain
// arithmetic. The emitters need an extension of SPIR-V for them.

#include "Lower/Replace.h"
#include "Prepare/Steps.h"
#include "Target/Builtins.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace spirv_legalize {

/// V of any integer type, in each lane of Like's type.
static Value *splatLike(LimbBuilder &B, Value *V, Value *Like) {
  Type *Ty = Like->getType();
  V = B.CreateZExtOrTrunc(V, Ty->getScalarType());
  return Ty->isVectorTy() ? B.CreateVectorSplat(laneCount(Ty), V) : V;
}

static StringRef bitOperationOf(Instruction &I) {
  return StringSwitch<StringRef>(calledBuiltin(I))
      .Case("__spirv_BitReverse", "bit_reverse")
      .Case("__spirv_BitFieldInsert", "bitfield_insert")
      .Case("__spirv_BitFieldSExtract", "bitfield_extract_signed")
      .Case("__spirv_BitFieldUExtract", "bitfield_extract_unsigned")
      .Default(calledBuiltin(I));
}

static Value *lowerBitOperation(LimbBuilder &B, Instruction &I) {
  StringRef Name = bitOperationOf(I);
  Value *X = I.getOperand(0), *Zero = Constant::getNullValue(X->getType());
  if (Name == "bit_reverse")
    return B.CreateUnaryIntrinsic(Intrinsic::bitreverse, X);
  bool Inserts = Name == "bitfield_insert";
  Value *Count = splatLike(B, I.getOperand(2 + Inserts), X);
  // An empty field may start past the end, and is chosen apart.
  Value *InRange = ConstantInt::get(X->getType(), bitsOf(X) - 1);
  Value *Offset =
            B.CreateAnd(splatLike(B, I.getOperand(1 + Inserts), X), InRange),
        *Rest = B.CreateAnd(B.CreateNeg(Count), InRange);
  Value *Top =
      B.CreateShl(Inserts ? I.getOperand(1) : B.CreateLShr(X, Offset), Rest);
  Value *Field = Name == "bitfield_extract_signed" ? B.CreateAShr(Top, Rest)
                                                   : B.CreateLShr(Top, Rest);
  if (Inserts) {
    Value *Ones = B.CreateLShr(Constant::getAllOnesValue(X->getType()), Rest);
    Value *Others = B.CreateAnd(X, B.CreateNot(B.CreateShl(Ones, Offset)));
    Field = B.CreateOr(Others, B.CreateShl(Field, Offset));
  }
  return B.CreateSelect(B.CreateICmpEQ(Count, Zero), Inserts ? X : Zero, Field);
}

/// Whether each of the two factors is signed.
static std::pair<bool, bool> signsOfDot(const Function &F) {
  if (StringRef Name = baseName(F); Name.consume_front("__spirv_"))
    return {Name.starts_with("S"), Name.starts_with("SDot")};
  StringRef Packed = baseName(F).split("packed_").second;
  if (!Packed.empty())
    return {Packed.starts_with("s"), Packed.substr(1).starts_with("s")};
  bool First = firstParameterOf(F).IsSigned;
  // A second factor of the first one's type is mangled as a substitution.
  return {First, F.getName().contains("S_") ? First : !First};
}

static bool accumulates(Instruction &I) {
  return calledBuiltin(I).contains("acc_sat") ||
         calledBuiltin(I).contains("AccSat");
}

static Value *lowerDot(LimbBuilder &B, Instruction &I) {
  auto &Call = cast<CallInst>(I);
  auto [LeftSigned, RightSigned] = signsOfDot(*Call.getCalledFunction());
  auto Widen = [&](Value *V, bool Signed) {
    if (!V->getType()->isVectorTy())
      V = B.CreateBitCast(V, FixedVectorType::get(B.getInt8Ty(), 4));
    return B.CreateIntCast(V, V->getType()->getWithNewType(I.getType()),
                           Signed);
  };
  Value *Left = Widen(I.getOperand(0), LeftSigned);
  Value *Sum =
      B.CreateAddReduce(B.CreateMul(Left, Widen(I.getOperand(1), RightSigned)));
  if (!accumulates(I))
    return Sum;
  return B.CreateBinaryIntrinsic(
      LeftSigned || RightSigned ? Intrinsic::sadd_sat : Intrinsic::uadd_sat,
      Sum, I.getOperand(2));
}

static bool takesIntegers(Instruction &I, unsigned Count) {
  auto &Call = cast<CallInst>(I);
  return Call.arg_size() == Count && I.getType()->isIntOrIntVectorTy() &&
         all_of(Call.args(),
                [](Value *V) { return V->getType()->isIntOrIntVectorTy(); });
}

static bool isBitOperation(Instruction &I) {
  StringRef Name = bitOperationOf(I);
  return (Name == "bit_reverse" || Name.starts_with("bitfield_")) &&
         takesIntegers(I, Name == "bit_reverse"       ? 1
                          : Name == "bitfield_insert" ? 4
                                                      : 3) &&
         I.getOperand(0)->getType() == I.getType();
}

static bool isDotOfBytes(Instruction &I) {
  StringRef Name = calledBuiltin(I);
  return (Name == "dot" || Name.starts_with("dot_")) &&
         takesIntegers(I, Name.contains("acc_sat") ? 3 : 2) &&
         I.getType()->isIntegerTy(32) &&
         I.getOperand(0)->getType() == I.getOperand(1)->getType() &&
         I.getOperand(0)->getType()->getPrimitiveSizeInBits() == 32;
}

/// SPIR-V's take any vectors, and a last operand that says how a scalar is
/// packed.
static bool isSpirvDot(Instruction &I) {
  static const Regex Name("^__spirv_(S|U|SU)Dot(AccSat)?(KHR)?(_R.*)?$");
  if (!calledBuiltin(I).contains("Dot") || !Name.match(calledBuiltin(I)))
    return false;
  Type *Ty = I.getOperand(0)->getType();
  unsigned Operands = 2 + accumulates(I);
  return (takesIntegers(I, Operands) || takesIntegers(I, Operands + 1)) &&
         I.getType()->isIntegerTy() && Ty == I.getOperand(1)->getType() &&
         (Ty->isVectorTy() || Ty->isIntegerTy(32));
}

void lowerIntegerBuiltins(Job &J) {
  if (!J.Target.supports(Feature::BitInstructions))
    replaceInstructions(J, isBitOperation, lowerBitOperation);
  replaceInstructions(J, isDotOfBytes, lowerDot);
  replaceInstructions(J, isSpirvDot, lowerDot);
}

} // namespace spirv_legalize
