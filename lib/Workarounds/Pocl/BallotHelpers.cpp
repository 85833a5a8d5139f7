// pocl has sub_group_ballot, and none of the functions that read its result.
// They involve no other work-item, so they become arithmetic on its 128 bits.

#include "Lower/Replace.h"
#include "Target/Builtins.h"
#include "Workarounds/Workarounds.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace spirv_legalize {

namespace {

/// The first three are in the order of SPIR-V's group operations.
enum Helper {
  Count,
  InclusiveCount,
  ExclusiveCount,
  OwnBit,
  Bit,
  Lowest,
  Highest,
  None
};

} // namespace

constexpr unsigned BallotBits = 128;

static Helper helperOf(Instruction &I) {
  StringRef Name = calledBuiltin(I);
  if (Name == "__spirv_GroupNonUniformBallotBitCount") {
    auto *Form = dyn_cast<ConstantInt>(I.getOperand(1));
    return Form && Form->getZExtValue() <= ExclusiveCount
               ? Helper(Form->getZExtValue())
               : None;
  }
  return StringSwitch<Helper>(Name)
      .Case("sub_group_ballot_bit_count", Count)
      .Case("sub_group_ballot_inclusive_scan", InclusiveCount)
      .Case("sub_group_ballot_exclusive_scan", ExclusiveCount)
      .Case("sub_group_inverse_ballot", OwnBit)
      .Case("__spirv_GroupNonUniformInverseBallot", OwnBit)
      .Case("sub_group_ballot_bit_extract", Bit)
      .Case("__spirv_GroupNonUniformBallotBitExtract", Bit)
      .Case("sub_group_ballot_find_lsb", Lowest)
      .Case("__spirv_GroupNonUniformBallotFindLSB", Lowest)
      .Case("sub_group_ballot_find_msb", Highest)
      .Case("__spirv_GroupNonUniformBallotFindMSB", Highest)
      .Default(None);
}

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
  Helper Kind = helperOf(I);
  Value *Bits =
      B.CreateBitCast(*find_if(Call.args(), isBallot), B.getIntNTy(BallotBits));
  auto Own = [&] { return querySubGroup(B, "get_sub_group_local_id"); };
  if (Kind == OwnBit || Kind == Bit) {
    Value *Lane = Kind == Bit ? Call.getArgOperand(Call.arg_size() - 1) : Own();
    Lane = B.CreateAnd(B.CreateZExt(Lane, Bits->getType()), BallotBits - 1);
    return B.CreateZExt(B.CreateTrunc(B.CreateLShr(Bits, Lane), B.getInt1Ty()),
                        I.getType());
  }
  Value *End = Kind == InclusiveCount ? B.add(Own(), B.getInt32(1))
               : Kind == ExclusiveCount
                   ? Own()
                   : querySubGroup(B, "get_sub_group_size");
  Bits = B.CreateAnd(Bits, lanesBelow(B, End));
  Value *Number = B.CreateZExtOrTrunc(
      Kind == Lowest || Kind == Highest
          ? B.CreateBinaryIntrinsic(Kind == Lowest ? Intrinsic::cttz
                                                   : Intrinsic::ctlz,
                                    Bits, B.getFalse())
          : B.CreateUnaryIntrinsic(Intrinsic::ctpop, Bits),
      I.getType());
  return Kind == Highest ? B.sub(constantLike(Number, BallotBits - 1), Number)
                         : Number;
}

/// "Eq", "Ge", "Gt", "Le" or "Lt", if I asks for that mask of lanes.
static StringRef relationOf(Instruction &I) {
  StringRef Name = queriedVariable(I);
  return Name.consume_front("Subgroup") && Name.consume_back("Mask") &&
                 isBallot(&I)
             ? Name
             : StringRef();
}

static Value *lowerMask(LimbBuilder &B, Instruction &I) {
  StringRef Relation = relationOf(I);
  Value *Own = querySubGroup(B, "get_sub_group_local_id"),
        *Next = B.add(Own, B.getInt32(1));
  Value *Mask = lanesBelow(B, Relation == "Lt" ? Own
                              : Relation[0] == 'G'
                                  ? querySubGroup(B, "get_sub_group_size")
                                  : Next);
  if (Relation[0] != 'L')
    Mask = B.CreateXor(Mask, lanesBelow(B, Relation == "Gt" ? Next : Own));
  return B.CreateBitCast(Mask, I.getType());
}

void expandBallotHelpers(Job &J) {
  replaceInstructions(
      J,
      [](Instruction &I) {
        return helperOf(I) != None && any_of(I.operand_values(), isBallot);
      },
      lowerHelper);
  replaceInstructions(
      J, [](Instruction &I) { return !relationOf(I).empty(); }, lowerMask);
}

} // namespace spirv_legalize
