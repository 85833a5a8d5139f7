#include "Operations.h"
#include "llvm/ADT/APSInt.h"

using namespace llvm;

namespace exhaust {

Type *typeOf(LLVMContext &Context, Scalar Kind) {
  return Kind.Float ? Type::getFloatingPointTy(Context, *Kind.Float)
                    : IntegerType::get(Context, Kind.Bits);
}

static std::string nameOfConversion(StringRef Op, Scalar From, Scalar To) {
  return (Op + (From.Float ? ".f" : ".i") + Twine(From.Bits) +
          (To.Float ? ".f" : ".i") + Twine(To.Bits))
      .str();
}

static Operation conversion(Instruction::CastOps Op, Scalar From, Scalar To,
                            Reference Expect) {
  return {nameOfConversion(Instruction::getOpcodeName(Op), From, To),
          {From},
          [=](IRBuilder<> &B, Values V) {
            return B.CreateCast(Op, V[0], typeOf(B.getContext(), To));
          },
          std::move(Expect)};
}

Operations resizes(unsigned From, unsigned To) {
  if (To == From)
    return {};
  if (To < From)
    return {conversion(Instruction::Trunc, {From}, {To},
                       [=](Numbers N) { return N[0].trunc(To); })};
  return {conversion(Instruction::ZExt, {From}, {To},
                     [=](Numbers N) { return N[0].zext(To); }),
          conversion(Instruction::SExt, {From}, {To},
                     [=](Numbers N) { return N[0].sext(To); })};
}

static Operation toFloat(Scalar Int, Scalar Float, bool Signed) {
  return conversion(Signed ? Instruction::SIToFP : Instruction::UIToFP, Int,
                    Float, [=](Numbers N) {
                      APFloat Result(*Float.Float);
                      Result.convertFromAPInt(N[0], Signed,
                                              APFloat::rmNearestTiesToEven);
                      return Result.bitcastToAPInt();
                    });
}

/// APFloat saturates where it reports an invalid operation.
static Reference truncation(Scalar Float, Scalar Int, bool Signed,
                            bool Saturating) {
  return [=](Numbers N) -> Outcome {
    APSInt Result(Int.Bits, !Signed);
    bool Exact = false;
    APFloat::opStatus Status =
        APFloat(*Float.Float, N[0])
            .convertToInteger(Result, APFloat::rmTowardZero, &Exact);
    if (Status == APFloat::opInvalidOp && !Saturating)
      return std::nullopt;
    return Result;
  };
}

static Operation fromFloat(Scalar Float, Scalar Int, bool Signed) {
  return conversion(Signed ? Instruction::FPToSI : Instruction::FPToUI, Float,
                    Int, truncation(Float, Int, Signed, false));
}

static Operation fromFloatSaturating(Scalar Float, Scalar Int, bool Signed) {
  return {nameOfConversion(Signed ? "fptosi.sat" : "fptoui.sat", Float, Int),
          {Float},
          [=](IRBuilder<> &B, Values V) {
            return B.CreateIntrinsic(
                B.getIntNTy(Int.Bits),
                Signed ? Intrinsic::fptosi_sat : Intrinsic::fptoui_sat, V);
          },
          truncation(Float, Int, Signed, true)};
}

Operations floatConversions(unsigned Bits) {
  Operations All;
  for (Scalar Float :
       {Scalar{16, &APFloat::IEEEhalf()}, Scalar{32, &APFloat::IEEEsingle()},
        Scalar{64, &APFloat::IEEEdouble()}})
    for (bool Signed : {false, true}) {
      All.push_back(toFloat({Bits}, Float, Signed));
      All.push_back(fromFloat(Float, {Bits}, Signed));
      All.push_back(fromFloatSaturating(Float, {Bits}, Signed));
    }
  return All;
}

} // namespace exhaust
