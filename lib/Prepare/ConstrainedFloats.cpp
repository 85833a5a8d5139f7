// OpenCL rounds to nearest and has no exception flags, so there a constrained
// operation is the plain one. A conversion may ask for another mode; for the
// rest, such a call stays to be refused.

#include "Lower/Replace.h"
#include "Prepare/Steps.h"
#include "Target/Builtins.h"
#include "Target/Intrinsics.h"

using namespace llvm;

namespace spirv_legalize {

/// Empty for the default mode.
static std::optional<RoundingMode> specialModeOf(ConstrainedFPIntrinsic &Call) {
  std::optional<RoundingMode> Mode = Call.getRoundingMode();
  return Mode == RoundingMode::Dynamic ||
                 Mode == RoundingMode::NearestTiesToEven
             ? std::nullopt
             : Mode;
}

static bool hasPlainForm(const Job &J, Instruction &I) {
  auto *Call = dyn_cast<ConstrainedFPIntrinsic>(&I);
  if (!Call || !specialModeOf(*Call))
    return Call;
  StringRef Name = intrinsicNameOf(I);
  return Call->getRoundingMode() != RoundingMode::NearestTiesToAway &&
         (Name.ends_with(".fptrunc") ||
          (Name.ends_with("itofp") && J.Types.isNative(I.getType()) &&
           J.Types.isNative(I.getOperand(0)->getType()) &&
           bitsOf(I.getOperand(0)) > 1 &&
           !I.getType()->getScalarType()->isBFloatTy()));
}

static Value *convertRounding(LimbBuilder &B, ConstrainedFPIntrinsic &Call,
                              RoundingMode Mode) {
  Type *Ty = Call.getType();
  Value *X = Call.getArgOperand(0);
  if (X->getType()->isFPOrFPVectorTy())
    return B.CreateIntrinsic(Ty, Intrinsic::fptrunc_round,
                             {X, Call.getArgOperand(1)});
  unsigned Bits = Ty->getScalarSizeInBits();
  std::string Name = Bits == 16   ? "convert_half"
                     : Bits == 32 ? "convert_float"
                                  : "convert_double";
  if (Ty->isVectorTy())
    Name += std::to_string(laneCount(Ty));
  Name += Mode == RoundingMode::TowardZero       ? "_rtz"
          : Mode == RoundingMode::TowardPositive ? "_rtp"
                                                 : "_rtn";
  return callBuiltin(B, Name, Ty, X,
                     intrinsicNameOf(Call).ends_with(".sitofp") ? "s" : "u");
}

static Value *lower(LimbBuilder &B, Instruction &I) {
  auto &Call = cast<ConstrainedFPIntrinsic>(I);
  if (std::optional<RoundingMode> Mode = specialModeOf(Call))
    return convertRounding(B, Call, *Mode);
  SmallVector<Value *> Args(make_filter_range(
      Call.args(), [](Value *Arg) { return !isa<MetadataAsValue>(Arg); }));
  if (isa<FPMathOperator>(I))
    B.setFastMathFlags(I.getFastMathFlags());
  if (auto *Compare = dyn_cast<ConstrainedFPCmpIntrinsic>(&I))
    return B.CreateFCmp(Compare->getPredicate(), Args[0], Args[1]);
  switch (Call.getIntrinsicID()) {
#define INSTRUCTION(Name, Count, Rounds, Constrained)                          \
  case Intrinsic::Constrained:                                                 \
    return Count == 2 ? B.CreateNAryOp(Instruction::Name, Args)                \
                      : B.CreateCast(Instruction::CastOps(Instruction::Name),  \
                                     Args[0], I.getType());
#define CMP_INSTRUCTION(...)
#define FUNCTION(Name, Count, Rounds, Constrained)                             \
  case Intrinsic::Constrained:                                                 \
    return B.CreateIntrinsic(I.getType(), Intrinsic::Name, Args);
#include "llvm/IR/ConstrainedOps.def"
  default:
    llvm_unreachable("ConstrainedOps.def lists them all");
  }
}

void lowerConstrainedFloats(Job &J) {
  replaceInstructions(
      J, [&](Instruction &I) { return hasPlainForm(J, I); }, lower);
}

} // namespace spirv_legalize
