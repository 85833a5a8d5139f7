// The back end keeps some alignments in a signed byte. An access claims less,
// and an alloca lies inside a larger one.

#include "Kernel/AlignByHand.h"
#include "Kernel/Replace.h"
#include "Support/Functions.h"
#include "Target/Steps.h"

using namespace llvm;

namespace spirv_legalize {

constexpr uint64_t MaxKeptAlignment = 64;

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
  Value *Room = createAlloca(
      B, roomFor(*Old.getAllocationSize(Types.ModuleLayout), Old.getAlign(), B),
      Align(1));
  return alignInside(Types, B, Room, Old.getAlign());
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
  // That of an access has no sign.
  limitAccessAlignments(J, Align(2 * MaxKeptAlignment));
}

} // namespace spirv_legalize
