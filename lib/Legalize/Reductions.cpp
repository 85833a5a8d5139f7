// Expands a vector reduction into one operation for each lane, unless its lanes
// are legal integers.

#include "Kernel/Replace.h"
#include "Legalize/Steps.h"

using namespace llvm;

namespace spirv_legalize {

using Combiner = std::pair<unsigned, Intrinsic::ID>;

/// The opcode, or else the intrinsic, by which a reduction joins two lanes.
static std::optional<Combiner> combinerOf(Intrinsic::ID Id) {
  static constexpr std::pair<Intrinsic::ID, Combiner> Table[] = {
      {Intrinsic::vector_reduce_add, {Instruction::Add, 0}},
      {Intrinsic::vector_reduce_mul, {Instruction::Mul, 0}},
      {Intrinsic::vector_reduce_and, {Instruction::And, 0}},
      {Intrinsic::vector_reduce_or, {Instruction::Or, 0}},
      {Intrinsic::vector_reduce_xor, {Instruction::Xor, 0}},
      {Intrinsic::vector_reduce_fadd, {Instruction::FAdd, 0}},
      {Intrinsic::vector_reduce_fmul, {Instruction::FMul, 0}},
      {Intrinsic::vector_reduce_smax, {0, Intrinsic::smax}},
      {Intrinsic::vector_reduce_smin, {0, Intrinsic::smin}},
      {Intrinsic::vector_reduce_umax, {0, Intrinsic::umax}},
      {Intrinsic::vector_reduce_umin, {0, Intrinsic::umin}},
      {Intrinsic::vector_reduce_fmax, {0, Intrinsic::maxnum}},
      {Intrinsic::vector_reduce_fmin, {0, Intrinsic::minnum}},
      {Intrinsic::vector_reduce_fmaximum, {0, Intrinsic::maximum}},
      {Intrinsic::vector_reduce_fminimum, {0, Intrinsic::minimum}}};
  for (auto [Reduction, How] : Table)
    if (Reduction == Id)
      return How;
  return std::nullopt;
}

static Value *reduce(LimbBuilder &B, CallInst &I) {
  auto [Opcode, Id] = *combinerOf(I.getIntrinsicID());
  Value *Vector = I.getArgOperand(I.arg_size() - 1);
  Value *Result = I.arg_size() == 2 ? I.getArgOperand(0) : nullptr;
  if (isa<FPMathOperator>(I))
    B.setFastMathFlags(I.getFastMathFlags());
  for (unsigned At = 0; At < laneCount(Vector->getType()); ++At) {
    Value *Lane = B.CreateExtractElement(Vector, B.getInt32(At));
    if (!Result)
      Result = Lane;
    else if (Opcode)
      Result = B.CreateBinOp(Instruction::BinaryOps(Opcode), Result, Lane);
    else
      Result = B.CreateBinaryIntrinsic(Id, Result, Lane);
  }
  return Result;
}

static bool isLackingReduction(const Job &J, Instruction &I) {
  return combinerOf(intrinsicOf(I)) &&
         (!I.getType()->isIntegerTy() || I.getType()->isIntegerTy(1) ||
          J.Types.hasIllegalType(I) ||
          (laneCount(I.getOperand(0)->getType()) == 3 &&
           J.Target.suffers(Fault::ThreeLaneReductions)));
}

void lowerReductions(Job &J) {
  replaceInstructions(
      J, [&](Instruction &I) { return isLackingReduction(J, I); },
      [](LimbBuilder &B, Instruction &I) {
        return reduce(B, cast<CallInst>(I));
      });
}

} // namespace spirv_legalize
