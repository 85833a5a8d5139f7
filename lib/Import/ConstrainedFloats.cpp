// OpenCL rounds to nearest and has no exception flags, so there a constrained
// operation is the plain one. A conversion may ask for another mode; for the
// rest, such a call stays to be refused.

#include "Import/Steps.h"
#include "Kernel/Conversions.h"
#include "Kernel/Intrinsics.h"
#include "Kernel/Replace.h"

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

static bool hasPlainForm(Instruction &I) {
  auto *Call = dyn_cast<ConstrainedFPIntrinsic>(&I);
  if (!Call || !specialModeOf(*Call))
    return Call;
  StringRef Name = intrinsicNameOf(I);
  return Call->getRoundingMode() != RoundingMode::NearestTiesToAway &&
         (Name.ends_with(".fptrunc") || Name.ends_with("itofp"));
}

static Value *dropConstraints(LimbBuilder &B, Instruction &I) {
  auto &Call = cast<ConstrainedFPIntrinsic>(I);
  if (std::optional<RoundingMode> Mode = specialModeOf(Call))
    return convertToFloat(B, I.getOperand(0), I.getType(),
                          intrinsicNameOf(I).ends_with(".sitofp"), *Mode);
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
  replaceInstructions(J, hasPlainForm, dropConstraints);
}

} // namespace spirv_legalize
