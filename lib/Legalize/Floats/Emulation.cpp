// Each operation on a float that the device lacks becomes a call of a function
// on its bits, which all such operations of the module share.

#include "Kernel/Builtins.h"
#include "Kernel/Intrinsics.h"
#include "Kernel/Replace.h"
#include "Legalize/Floats/SoftFloat.h"
#include "Legalize/LimbFunctions.h"
#include "Legalize/Limbs/Float.h"
#include "Legalize/Steps.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Analysis/CycleAnalysis.h"

using namespace llvm;

namespace spirv_legalize {

namespace {

class Emulator {
public:
  explicit Emulator(Job &J) : J(J), Shared(J) {}
  Value *lower(LimbBuilder &B, Instruction &I);

private:
  using Formula =
      function_ref<Value *(LimbBuilder &, SoftFloat &, ArrayRef<Value *>)>;
  /// Floats of type Ty reach the formula in its own form.
  Value *call(LimbBuilder &B, const Twine &Name, Type *Ty, Type *Result,
              ArrayRef<Value *> Args, Formula Compute);
  Value *convert(LimbBuilder &B, CastInst &I);
  /// Functions take whole limbs, and so serve many widths.
  Type *inLimbs(LimbBuilder &B, unsigned Bits) const {
    return B.getIntNTy(
        Bits == 1
            ? 1
            : alignTo(Bits,
                      Bits <= 32 ? 32 : std::max(32U, J.Target.LimbBits)));
  }

  Job &J;
  LimbFunctions Shared;
};

} // namespace

Value *Emulator::call(LimbBuilder &B, const Twine &Name, Type *Ty, Type *Result,
                      ArrayRef<Value *> Args, Formula Compute) {
  SmallVector<Value *> Numbers;
  for (Value *Arg : Args)
    Numbers.push_back(
        B.CreateZExt(bitsOfFloat(B, Arg), inLimbs(B, bitsOf(Arg))));
  unsigned Bits = Result->getScalarSizeInBits();
  Value *Answer = Shared.call(
      B, Name + "." + describe(Ty), inLimbs(B, Bits), Numbers,
      [&](LimbBuilder &Body, ArrayRef<Value *> Given) {
        SoftFloat Soft(Body, Ty->getFltSemantics(), J.Target.LimbBits);
        SmallVector<Value *> Operands;
        for (auto [Arg, Number] : zip(Args, Given))
          Operands.push_back(Arg->getType() == Ty ? Soft.enter(Number)
                                                  : Number);
        Value *Computed = Compute(Body, Soft, Operands);
        return Body.CreateZExtOrTrunc(Result == Ty ? Soft.leave(Computed)
                                                   : Computed,
                                      inLimbs(Body, Bits));
      });
  return B.CreateBitCast(B.CreateTrunc(Answer, B.getIntNTy(Bits)), Result);
}

Value *Emulator::convert(LimbBuilder &B, CastInst &I) {
  Value *X = I.getOperand(0);
  Type *From = I.getSrcTy(), *To = I.getDestTy();
  if (To->isIntegerTy()) {
    Type *Whole = inLimbs(B, std::max(2U, bitsOf(&I)));
    return B.CreateTrunc(
        call(B, "to." + describe(Whole), From, Whole, X,
             [&](LimbBuilder &, SoftFloat &Soft, ArrayRef<Value *> Args) {
               return Soft.toInteger(Args[0], Whole);
             }),
        To);
  }
  if (From->isIntegerTy()) {
    bool Signed = isa<SIToFPInst>(I);
    X = B.CreateIntCast(X, inLimbs(B, std::max(2U, bitsOf(X))), Signed);
    return call(
        B, Twine(Signed ? "signed." : "unsigned.") + describe(X->getType()), To,
        To, X, [&](LimbBuilder &, SoftFloat &Soft, ArrayRef<Value *> Args) {
          return Soft.fromInteger(Args[0], Signed);
        });
  }
  if (From->isBFloatTy() && To->isFloatTy())
    return B.CreateBitCast(
        B.shl(B.CreateZExt(bitsOfFloat(B, X), B.getInt32Ty()), 16), To);
  return call(B, "from." + describe(From), To, To, X,
              [&](LimbBuilder &Body, SoftFloat &Soft, ArrayRef<Value *> Args) {
                SoftFloat Source(Body, From->getFltSemantics(),
                                 J.Target.LimbBits);
                return Soft.convert(Source, Source.enter(Args[0]));
              });
}

static Value *changeSign(LimbBuilder &B, StringRef Name,
                         ArrayRef<Value *> Args) {
  Value *Bits = bitsOfFloat(B, Args[0]);
  Value *Flips = B.getInt(APInt::getSignMask(bitsOf(Bits)));
  if (Name != "fneg")
    Flips = B.bitAnd(
        Flips, Name == "fabs" ? Bits : B.bitXor(Bits, bitsOfFloat(B, Args[1])));
  return B.CreateBitCast(B.bitXor(Bits, Flips), Args[0]->getType());
}

static Value *compute(SoftFloat &Soft, StringRef Name, ArrayRef<Value *> X) {
  using Binary = Value *(SoftFloat::*)(Value *, Value *);
  if (Binary Operation = StringSwitch<Binary>(Name)
                             .Case("fadd", &SoftFloat::add)
                             .Case("fmul", &SoftFloat::multiply)
                             .Case("fdiv", &SoftFloat::divide)
                             .Case("fmod", &SoftFloat::remainder)
                             .Case("frem", &SoftFloat::remainder)
                             .Case("ldexp", &SoftFloat::scale)
                             .Default(nullptr))
    return (Soft.*Operation)(X[0], X[1]);
  if (Name == "fma")
    return Soft.multiplyAdd(X[0], X[1], X[2]);
  if (Name == "sqrt")
    return Soft.squareRoot(X[0]);
  return Soft.roundToInteger(X[0],
                             StringSwitch<RoundingMode>(Name)
                                 .Case("ceil", RoundingMode::TowardPositive)
                                 .Case("floor", RoundingMode::TowardNegative)
                                 .Case("round", RoundingMode::NearestTiesToAway)
                                 .Case("trunc", RoundingMode::TowardZero)
                                 .Default(RoundingMode::NearestTiesToEven));
}

/// The other float steps have made builtins of frem and ldexp.
static StringRef nameOf(const Instruction &I) {
  if (!isa<CallInst>(I))
    return I.getOpcodeName();
  return calls<Builtin::Fmod>(I)    ? "fmod"
         : calls<Builtin::Ldexp>(I) ? "ldexp"
                                    : intrinsicNameOf(I);
}

Value *Emulator::lower(LimbBuilder &B, Instruction &I) {
  if (auto *Cast = dyn_cast<CastInst>(&I))
    return convert(B, *Cast);
  SmallVector<Value *> X(isa<CallInst>(I) ? cast<CallInst>(I).args()
                                          : I.operands());
  Type *Ty = X[0]->getType();
  if (auto *Test = dyn_cast<FCmpInst>(&I))
    return call(B, CmpInst::getPredicateName(Test->getPredicate()), Ty,
                I.getType(), X,
                [&](LimbBuilder &, SoftFloat &Soft, ArrayRef<Value *> Args) {
                  return Soft.compare(Test->getPredicate(), Args[0], Args[1]);
                });
  StringRef Name = nameOf(I);
  if (is_contained({"copysign", "fabs", "fneg"}, Name))
    return changeSign(B, Name, X);
  if (Name == "fsub")
    return B.CreateFAdd(X[0], B.CreateFNeg(X[1]));
  if (Name == "fmuladd")
    return B.CreateFAdd(B.CreateFMul(X[0], X[1]), X[2]);
  if (Name == "minnum" || Name == "maxnum") {
    Value *IsBetter = Name == "minnum" ? B.CreateFCmpOLT(X[1], X[0])
                                       : B.CreateFCmpOGT(X[1], X[0]);
    return B.select(B.bitOr(IsBetter, B.CreateFCmpUNO(X[0], X[0])), X[1], X[0]);
  }
  if (Name == "ldexp")
    X[1] = clampExponent(B, X[1]);
  return call(B, Name, Ty, Ty, X,
              [&](LimbBuilder &, SoftFloat &Soft, ArrayRef<Value *> Args) {
                return compute(Soft, Name, Args);
              });
}

static bool needsEmulation(const Job &J, Instruction &I) {
  if (J.Target.suffers(Fault::DoubleLibrary) &&
      I.getType()->getScalarType()->isDoubleTy() &&
      (intrinsicOf(I) == Intrinsic::fma || calls<Builtin::Fmod>(I)))
    return true;
  auto IsEmulated = [&](const Value *V) {
    return J.Target.emulatesArithmetic(V->getType()->getScalarType());
  };
  if (!IsEmulated(&I) && none_of(I.operand_values(), IsEmulated))
    return false;
  if (isa<CallInst>(I))
    return is_contained({"ceil", "copysign", "fabs", "floor", "fma", "fmod",
                         "fmuladd", "ldexp", "maxnum", "minnum", "nearbyint",
                         "rint", "round", "roundeven", "sqrt", "trunc"},
                        nameOf(I));
  return isa<BinaryOperator, UnaryOperator, FCmpInst, CastInst>(I) &&
         !isa<BitCastInst>(I);
}

void emulateFloats(Job &J) {
  auto IsWanted = [&](Instruction &I) { return needsEmulation(J, I); };
  for (Function &F : J.M) {
    if (none_of(instructions(F), IsWanted))
      continue;
    CycleInfo Loops;
    Loops.compute(F);
    for (Instruction &I : make_filter_range(instructions(F), IsWanted))
      if (Loops.getCycle(I.getParent()))
        remarkOnCost(I, "EmulatedFloatInLoop",
                     "'" + nameOf(I) + "' of " +
                         describe(J.Target.emulates(I.getType())
                                      ? I.getType()
                                      : I.getOperand(0)->getType()) +
                         " in a loop is emulated with integers");
  }
  Emulator Helpers(J);
  replaceScalars(J, IsWanted, [&](LimbBuilder &B, Instruction &I) {
    return Helpers.lower(B, I);
  });
}

} // namespace spirv_legalize
