// The back end keeps some alignments in a byte. An access claims less, and an
// alloca lies inside a larger one.

#include "Lower/Replace.h"
#include "Lower/Steps.h"
#include "Support/Functions.h"
#include "Workarounds/Workarounds.h"

using namespace llvm;

namespace spirv_legalize {

constexpr uint64_t MaxKeptAlignment = 128;

static bool isOverAligned(const AllocaInst &Variable) {
  return Variable.getAlign() > MaxKeptAlignment &&
         isa<ConstantInt>(Variable.getArraySize());
}

/// An aligned place inside a larger variable.
static Value *alignByHand(const Legality &Types, LimbBuilder &B,
                          AllocaInst &Old) {
  for (User *By : make_early_inc_range(Old.users()))
    if (cast<Instruction>(By)->isLifetimeStartOrEnd())
      cast<Instruction>(By)->eraseFromParent();
  uint64_t Slack = Old.getAlign().value() - 1;
  Value *Room = createAlloca(
      B,
      ArrayType::get(B.getInt8Ty(),
                     *Old.getAllocationSize(Types.ModuleLayout) + Slack),
      Align(1));
  Value *Address = B.CreatePtrToInt(Room, Types.indexType());
  return B.CreateGEP(B.getInt8Ty(), Room,
                     B.CreateAnd(B.CreateNeg(Address), Slack));
}

void limitAlignments(Job &J) {
  replaceInstructions(
      J,
      [](Instruction &I) {
        return isa<AllocaInst>(I) && isOverAligned(cast<AllocaInst>(I));
      },
      [&](LimbBuilder &B, Instruction &I) {
        return alignByHand(J.Types, B, cast<AllocaInst>(I));
      });
  limitAccessAlignments(J, Align(MaxKeptAlignment));
}

} // namespace spirv_legalize
