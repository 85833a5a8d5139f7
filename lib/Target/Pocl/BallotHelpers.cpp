// pocl has sub_group_ballot, and none of the functions that read its result.
// They involve no other work-item, so they become arithmetic on its 128 bits.

#include "Kernel/BuiltinCalls.h"
#include "Kernel/Replace.h"
#include "Target/Steps.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace spirv_legalize {

constexpr unsigned BallotBits = 128;

static bool isBallot(const Value *V) {
  return V->getType()->isVectorTy() &&
         V->getType()->getPrimitiveSizeInBits() == BallotBits;
}

/// The lanes below End, which on pocl may be above 128.
static Value *lanesBelow(LimbBuilder &B, Value *End) {
  Type *Ty = B.getIntNTy(BallotBits);
  Value *All = Constant::getAllOnesValue(Ty);
  Value *Above =
      B.CreateShl(All, B.CreateZExt(B.CreateAnd(End, BallotBits - 1), Ty));
  return B.CreateSelect(B.CreateICmpULT(End, B.getInt32(BallotBits)),
                        B.CreateNot(Above), All);
}

static Value *lowerHelper(LimbBuilder &B, Instruction &I) {
  auto &Call = cast<CallInst>(I);
  Builtin Id = builtinOf(I);
  Value *Bits =
      B.CreateBitCast(*find_if(Call.args(), isBallot), B.getIntNTy(BallotBits));
  auto Own = [&] { return callQuery(B, Builtin::SubGroupLocalId); };
  if (Id == Builtin::BallotOwnBit || Id == Builtin::BallotBit) {
    Value *Lane = Id == Builtin::BallotBit
                      ? Call.getArgOperand(Call.arg_size() - 1)
                      : Own();
    Lane = B.CreateAnd(B.CreateZExt(Lane, Bits->getType()), BallotBits - 1);
    return B.CreateZExt(B.CreateTrunc(B.CreateLShr(Bits, Lane), B.getInt1Ty()),
                        I.getType());
  }
  Value *End = formOf(I) == GroupForm::InclusiveScan
                   ? B.add(Own(), B.getInt32(1))
               : formOf(I) == GroupForm::ExclusiveScan
                   ? Own()
                   : callQuery(B, Builtin::SubGroupSize);
  Bits = B.CreateAnd(Bits, lanesBelow(B, End));
  Value *Number = B.CreateZExtOrTrunc(
      Id == Builtin::BallotLowest || Id == Builtin::BallotHighest
          ? B.CreateBinaryIntrinsic(
                Id == Builtin::BallotLowest ? Intrinsic::cttz : Intrinsic::ctlz,
                Bits, B.getFalse())
          : B.CreateUnaryIntrinsic(Intrinsic::ctpop, Bits),
      I.getType());
  return Id == Builtin::BallotHighest
             ? B.sub(constantLike(Number, BallotBits - 1), Number)
             : Number;
}

static bool asksForMask(Instruction &I) {
  return queries<Builtin::EqMask, Builtin::GeMask, Builtin::GtMask,
                 Builtin::LeMask, Builtin::LtMask>(I) &&
         isBallot(&I);
}

static Value *lowerMask(LimbBuilder &B, Instruction &I) {
  Value *Own = callQuery(B, Builtin::SubGroupLocalId),
        *Next = B.add(Own, B.getInt32(1));
  Value *Mask = lanesBelow(B, queries<Builtin::LtMask>(I) ? Own
                              : queries<Builtin::GeMask, Builtin::GtMask>(I)
                                  ? callQuery(B, Builtin::SubGroupSize)
                                  : Next);
  if (!queries<Builtin::LeMask, Builtin::LtMask>(I))
    Mask = B.CreateXor(Mask,
                       lanesBelow(B, queries<Builtin::GtMask>(I) ? Next : Own));
  return B.CreateBitCast(Mask, I.getType());
}

void expandBallotHelpers(Job &J) {
  replaceInstructions(
      J,
      [](Instruction &I) {
        return calls<Builtin::BallotCount, Builtin::BallotOwnBit,
                     Builtin::BallotBit, Builtin::BallotLowest,
                     Builtin::BallotHighest>(I) &&
               formOf(I) && any_of(I.operand_values(), isBallot);
      },
      lowerHelper);
  replaceInstructions(J, asksForMask, lowerMask);
}

} // namespace spirv_legalize
