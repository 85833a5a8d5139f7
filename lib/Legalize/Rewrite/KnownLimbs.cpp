#include "Legalize/Rewrite/KnownLimbs.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

namespace spirv_legalize {

bool KnownLimbs::isFull(Value *V) const {
  return isa<Argument>(V) || Full.contains(V);
}

/// LLVM's analysis keeps nothing between queries, and would take most of the
/// compile time. Here it could add nothing to what the limbs already show.
bool KnownLimbs::followsFullOperand(Instruction &I) const {
  switch (I.getOpcode()) {
  case Instruction::Add:
  case Instruction::Sub:
  case Instruction::Mul:
  case Instruction::Or:
  case Instruction::Xor:
    return isFull(I.getOperand(0)) || isFull(I.getOperand(1));
  case Instruction::Select:
    return isFull(I.getOperand(1)) && isFull(I.getOperand(2));
  default:
    return I.isShift() && isFull(I.getOperand(0));
  }
}

void KnownLimbs::simplify(LimbBuilder &B, Instruction &I, Shape Form,
                          Limbs &Number) {
  if (followsFullOperand(I)) {
    if (!I.isShift() || I.getOpcode() == Instruction::Shl)
      Full.insert(&I);
    return;
  }
  KnownBits Known = computeKnownBits(&I, DL);
  if (Known.hasConflict())
    return;
  for (auto [At, Limb] : enumerate(Number)) {
    KnownBits Part = Known.extractBits(Form.bitsIn(At), At * Form.limbBits());
    if (Part.isConstant() && !isa<ConstantInt>(Limb))
      Limb = B.getInt(Part.getConstant().sext(Form.limbBits()));
  }
  if (isa<Constant>(Number.back()))
    return;
  unsigned Bits = ComputeMaxSignificantBits(&I, DL);
  if (Bits == Form.Bits)
    Full.insert(&I);
  unsigned Length = divideCeil(Bits, Form.limbBits());
  if (Length < signedLength(Number))
    std::fill(Number.begin() + Length, Number.end(),
              B.signOf(Number[Length - 1]));
}

} // namespace spirv_legalize
