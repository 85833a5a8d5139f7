// Compiles the formulas of SoftFloat for this machine, and compares them with
// APFloat: on every pair of an 8-bit format, and on seeded operands of the
// others.
//
//   check-floats LIMB-BITS SAMPLES

#include "Host.h"
#include "Legalize/Floats/SoftFloat.h"
#include "llvm/ADT/APSInt.h"
#include "llvm/ADT/StringExtras.h"

#include <random>

using namespace llvm;
using namespace spirv_legalize;

namespace {

constexpr RoundingMode Nearest = RoundingMode::NearestTiesToEven;
constexpr unsigned SlotBits = 128;

struct Operands {
  APFloat X, Y, Z;
  /// The bits of Y as a signed integer, and a small number made of them.
  APInt number() const { return Y.bitcastToAPInt(); }
  int power() const { return number().trunc(8).getSExtValue(); }
};

struct Code {
  LimbBuilder &B;
  SoftFloat &Soft, &Other;
  Value *X, *Y, *Z, *Number;
};

struct Operation {
  std::string Name;
  std::function<Value *(const Code &)> Build;
  /// Whether the bits are a right result.
  std::function<bool(const Operands &, const APInt &)> Accepts;
};

bool isBits(const APFloat &Wanted, const APInt &Bits) {
  APFloat Got(Wanted.getSemantics(),
              Bits.trunc(APFloat::getSizeInBits(Wanted.getSemantics())));
  return Wanted.isNaN() ? Got.isNaN() && !Got.isSignaling()
                        : Wanted.bitcastToAPInt() ==
                              Bits.trunc(Wanted.bitcastToAPInt().getBitWidth());
}

Operation
giving(std::string Name, const std::function<Value *(const Code &)> &Build,
       const std::function<void(APFloat &, const Operands &)> &Change) {
  return {std::move(Name),
          [=](const Code &C) { return C.Soft.leave(Build(C)); },
          [=](const Operands &In, const APInt &Bits) {
            APFloat Wanted = In.X;
            Change(Wanted, In);
            return isBits(Wanted, Bits);
          }};
}

/// The squares of the halfway points to its neighbours lie around X.
bool isRoot(const Operands &In, const APInt &Bits) {
  const APFloat &X = In.X;
  if (!X.isFiniteNonZero() || X.isNegative())
    return isBits(
        X.isNegative() && !X.isZero() ? APFloat::getNaN(X.getSemantics()) : X,
        Bits);
  APFloat Root(X.getSemantics(), Bits.trunc(X.bitcastToAPInt().getBitWidth())),
      Below = Root, Above = Root;
  Below.next(true);
  Above.next(false);
  int Shift = APFloat::semanticsPrecision(X.getSemantics()) - ilogb(Root);
  auto Whole = [](APFloat Real, int By) {
    APSInt Number(4 * SlotBits);
    bool Flag = false;
    Real.convert(APFloat::IEEEquad(), Nearest, &Flag);
    scalbn(Real, By, Nearest).convertToInteger(Number, Nearest, &Flag);
    return APInt(Number);
  };
  APInt Low = Whole(Root, Shift) + Whole(Below, Shift),
        High = Whole(Root, Shift) + Whole(Above, Shift),
        Square = Whole(X, 2 * Shift + 2);
  return Root.isNormal() && (Low * Low).ult(Square) && Square.ult(High * High);
}

std::vector<Operation> listOperations(const fltSemantics &Other) {
  using C = const Code &;
  using In = const Operands &;
  std::vector<Operation> All = {
      giving(
          "add", [](C K) { return K.Soft.add(K.X, K.Y); },
          [](APFloat &R, In I) { R.add(I.Y, Nearest); }),
      giving(
          "multiply", [](C K) { return K.Soft.multiply(K.X, K.Y); },
          [](APFloat &R, In I) { R.multiply(I.Y, Nearest); }),
      giving(
          "divide", [](C K) { return K.Soft.divide(K.X, K.Y); },
          [](APFloat &R, In I) { R.divide(I.Y, Nearest); }),
      giving(
          "remainder", [](C K) { return K.Soft.remainder(K.X, K.Y); },
          [](APFloat &R, In I) { R.mod(I.Y); }),
      giving(
          "fma", [](C K) { return K.Soft.multiplyAdd(K.X, K.Y, K.Z); },
          [](APFloat &R, In I) { R.fusedMultiplyAdd(I.Y, I.Z, Nearest); }),
      giving(
          "scale",
          [](C K) {
            return K.Soft.scale(
                K.X, K.B.CreateSExt(K.B.CreateTrunc(K.Number, K.B.getInt8Ty()),
                                    K.B.getInt32Ty()));
          },
          [](APFloat &R, In I) { R = scalbn(R, I.power(), Nearest); }),
      {"root", [](C K) { return K.Soft.leave(K.Soft.squareRoot(K.X)); },
       isRoot},
      {"convert",
       [](C K) { return K.Other.leave(K.Other.convert(K.Soft, K.X)); },
       [&](In I, const APInt &Bits) {
         APFloat Wanted = I.X;
         bool Lost = false;
         Wanted.convert(Other, Nearest, &Lost);
         return isBits(Wanted, Bits);
       }},
      {"to integer",
       [](C K) { return K.Soft.toInteger(K.X, K.B.getIntNTy(SlotBits)); },
       [](In I, const APInt &Bits) {
         APSInt Wanted(SlotBits, false);
         bool IsExact = false;
         return I.X.convertToInteger(Wanted, RoundingMode::TowardZero,
                                     &IsExact) == APFloat::opInvalidOp ||
                Bits == Wanted;
       }}};
  for (bool Signed : {false, true})
    All.push_back(giving(
        "from integer",
        [=](C K) { return K.Soft.fromInteger(K.Number, Signed); },
        [=](APFloat &R, In I) {
          R.convertFromAPInt(I.number(), Signed, Nearest);
        }));
  for (RoundingMode Mode :
       {Nearest, RoundingMode::NearestTiesToAway, RoundingMode::TowardZero,
        RoundingMode::TowardPositive, RoundingMode::TowardNegative})
    All.push_back(giving(
        spell(Mode).str(),
        [=](C K) { return K.Soft.roundToInteger(K.X, Mode); },
        [=](APFloat &R, In) { R.roundToIntegral(Mode); }));
  for (CmpInst::Predicate Holds : CmpInst::FCmpPredicates())
    All.push_back({CmpInst::getPredicateName(Holds).str(),
                   [=](C K) { return K.Soft.compare(Holds, K.X, K.Y); },
                   [=](In I, const APInt &Bits) {
                     return Bits == FCmpInst::compare(I.X, I.Y, Holds);
                   }});
  return All;
}

/// Long runs of equal bits make ties and carries, and exponents near each other
/// make them meet.
APFloat draw(std::mt19937_64 &Random, const fltSemantics &Format) {
  unsigned Precision = APFloat::semanticsPrecision(Format);
  int Most = APFloat::semanticsMaxExponent(Format),
      Near = int(Random() % (2 * Precision + 4)) - int(Precision) - 2;
  APInt Digits = APInt(SlotBits, {Random(), Random()}).trunc(Precision);
  if (Random() % 4) {
    Digits = Random() % 2
                 ? 0
                 : Digits.getLoBits(Random() % Precision).getLimitedValue();
    for (unsigned Runs = Random() % 4; Runs; --Runs)
      Digits ^= APInt::getHighBitsSet(Precision, Random() % (Precision + 1));
  }
  Digits.setSignBit();
  APFloat Value(Format);
  Value.convertFromAPInt(Digits, false, Nearest);
  int Powers[] = {0,
                  1,
                  Near,
                  Near,
                  Near - Most,
                  Near + Most,
                  Near - Most / 2,
                  int(Random() % (2 * Most)) - Most};
  Value = scalbn(scalbn(Value, 1 - int(Precision), Nearest),
                 Powers[Random() % 8], Nearest);
  if (Random() % 40 == 0)
    Value = Random() % 2 ? APFloat::getNaN(Format) : APFloat::getSNaN(Format);
  return Random() % 2 ? -Value : Value;
}

std::vector<Operands> listOperands(const fltSemantics &Format,
                                   unsigned Samples) {
  std::mt19937_64 Random(Samples);
  std::vector<Operands> All;
  bool IsTiny = APFloat::getSizeInBits(Format) == 8;
  for (unsigned At = 0; At < (IsTiny ? 1 << 16 : Samples); ++At) {
    auto Next = [&](uint64_t Byte) {
      return IsTiny ? APFloat(Format, APInt(8, Byte & 255))
                    : draw(Random, Format);
    };
    Operands In{Next(At), Next(At >> 8), Next(Random())};
    // Only what a plain product loses is left.
    if (Random() % 4 == 0)
      In.Z = -(In.X * In.Y);
    All.push_back(In);
  }
  return All;
}

/// Returns how many operations are wrong.
unsigned checkFormat(const fltSemantics &Format, const fltSemantics &Other,
                     unsigned LimbBits, unsigned Samples) {
  auto Context = std::make_unique<LLVMContext>();
  auto M = std::make_unique<Module>("", *Context);
  std::vector<Operation> Operations = listOperations(Other);
  unsigned Bits = APFloat::getSizeInBits(Format);
  for (auto [At, Next] : enumerate(Operations)) {
    LimbBuilder B(*Context);
    Function *F =
        Function::Create(FunctionType::get(B.getVoidTy(), B.getPtrTy(), false),
                         Function::ExternalLinkage, "f" + Twine(At), *M);
    B.SetInsertPoint(BasicBlock::Create(*Context, "", F));
    SoftFloat Soft(B, Format, LimbBits), Second(B, Other, LimbBits);
    auto Read = [&](unsigned Slot) {
      return B.CreateAlignedLoad(
          B.getIntNTy(Bits),
          B.CreateConstGEP1_32(B.getInt64Ty(), F->getArg(0), 2 * Slot),
          Align(8));
    };
    Value *Result =
        Next.Build({B, Soft, Second, Soft.enter(Read(0)), Soft.enter(Read(1)),
                    Soft.enter(Read(2)), Read(1)});
    B.CreateAlignedStore(B.CreateZExt(Result, B.getIntNTy(SlotBits)),
                         F->getArg(0), Align(8));
    B.CreateRetVoid();
  }
  std::unique_ptr<orc::LLJIT> JIT =
      cantFail(exhaust::compileForHost(std::move(M), std::move(Context)));
  std::vector<Operands> Inputs = listOperands(Format, Samples);
  unsigned Wrong = 0;
  for (auto [At, Next] : enumerate(Operations)) {
    auto *Run =
        cantFail(JIT->lookup("f" + utostr(At))).toPtr<void (*)(uint64_t *)>();
    for (const Operands &In : Inputs) {
      APInt All = In.Z.bitcastToAPInt()
                      .zext(SlotBits)
                      .concat(In.number().zext(SlotBits))
                      .concat(In.X.bitcastToAPInt().zext(SlotBits));
      SmallVector<uint64_t> Words(All.getRawData(),
                                  All.getRawData() + All.getNumWords());
      Run(Words.data());
      if (APInt Got(SlotBits, ArrayRef(Words).take_front(2));
          !Next.Accepts(In, Got)) {
        outs() << Next.Name << " of " << Bits << " bits gives "
               << toString(Got, 16, false) << " for "
               << toString(All, 16, false) << '\n';
        ++Wrong;
        break;
      }
    }
  }
  return Wrong;
}

} // namespace

int main(int Count, char **Words) {
  unsigned LimbBits = 0, Samples = 0, Wrong = 0;
  if (Count != 3 || !to_integer(Words[1], LimbBits) ||
      !to_integer(Words[2], Samples))
    return 2;
  const fltSemantics *Formats[] = {
      &APFloat::IEEEdouble(),        &APFloat::Float8E5M2(),
      &APFloat::IEEEhalf(),          &APFloat::IEEEquad(),
      &APFloat::x87DoubleExtended(), &APFloat::IEEEdouble(),
      &APFloat::IEEEsingle(),        &APFloat::BFloat(),
      &APFloat::IEEEquad()};
  for (size_t At = 1; At < std::size(Formats); ++At)
    Wrong += checkFormat(*Formats[At - 1], *Formats[At], LimbBits, Samples);
  outs() << Wrong << " operations wrong\n";
  return Wrong != 0;
}
