// Shuffles, broadcasts and sums across a group, for any type and on any device.
// Every item makes the same calls in the same order, and none under a
// condition.

#include "Kernel/BuiltinCalls.h"
#include "Kernel/Collectives.h"
#include "Kernel/Replace.h"
#include "Support/Functions.h"
#include "WorkGroup/Steps.h"

using namespace llvm;

namespace spirv_legalize {

/// Intel's relative shuffles take a second value, for the lanes past the end.
static bool takesTwoValues(const Instruction &I) {
  return calls<Builtin::IntelShuffleUp, Builtin::IntelShuffleDown>(I);
}

static bool isIntelShuffle(const Instruction &I) {
  return takesTwoValues(I) ||
         calls<Builtin::IntelShuffle, Builtin::IntelShuffleXor>(I);
}

/// Whether every device takes the call's value in one piece.
static bool isPlain(const Legality &Types, const Instruction &I) {
  Type *Ty = I.getType();
  bool IsShuffle =
      isIntelShuffle(I) || calls<Builtin::Shuffle, Builtin::ShuffleXor,
                                 Builtin::ShuffleUp, Builtin::ShuffleDown>(I);
  if (Ty->isIntegerTy())
    return Types.isLegal(Ty) &&
           Ty->getIntegerBitWidth() >= (IsShuffle ? 8 : 32);
  return Ty->isFloatTy() || (Ty->isDoubleTy() && Types.isLegal(Ty));
}

static bool needsPlainShuffle(const Profile &Target, const Instruction &I) {
  return isIntelShuffle(I) ? !Target.supports(Feature::IntelShuffles)
                           : calls<Builtin::ShuffleUp, Builtin::ShuffleDown>(I);
}

/// The same builtin, on other data.
static Value *callWith(LimbBuilder &B, CallInst &Old, ArrayRef<Value *> Data) {
  SmallVector<Value *> Args(Old.args());
  copy(Data, Args.begin() + dataOperandOf(Old));
  return callOverload(B, Old, Data[0]->getType(), Args,
                      std::string(dataOperandOf(Old), 's') + "u");
}

static Value *moveInPieces(const Legality &Types, LimbBuilder &B,
                           CallInst &Old) {
  Type *Ty = Old.getType();
  Type *NumberTy = Ty->isPointerTy()
                       ? Types.indexType()
                       : B.getIntNTy(Ty->getPrimitiveSizeInBits());
  unsigned PieceBits = std::min(
      NumberTy->getIntegerBitWidth() <= 32 ? 32U : 64U, Types.LimbBits);
  SmallVector<Limbs, 2> Data;
  for (unsigned At = 0; At < 1U + takesTwoValues(Old); ++At)
    Data.push_back(splitIntoLimbs(
        B,
        B.CreateBitOrPointerCast(Old.getArgOperand(dataOperandOf(Old) + At),
                                 NumberTy),
        PieceBits));
  Limbs Moved;
  for (unsigned At = 0; At < Data[0].size(); ++At)
    Moved.push_back(callWith(
        B, Old, to_vector(map_range(Data, [&](Limbs &Of) { return Of[At]; }))));
  return B.CreateBitOrPointerCast(joinLimbs(B, Moved, NumberTy), Ty);
}

/// Each half limb is summed in a whole one, which 65,536 items cannot overflow.
static Value *addInPieces(const Legality &Types, LimbBuilder &B, CallInst &Old,
                          Value *Number) {
  Type *Ty = Number->getType();
  if (Ty->isVectorTy()) {
    for (unsigned At = 0; At < laneCount(Ty); ++At) {
      Value *Lane = B.CreateExtractElement(Number, At);
      Number =
          B.CreateInsertElement(Number, addInPieces(Types, B, Old, Lane), At);
    }
    return Number;
  }
  unsigned Bits = bitsOf(Number),
           PieceBits = Bits <= 32 ? 32 : std::max(32U, Types.LimbBits);
  Value *Sum = constantLike(Number, 0);
  for (unsigned From = 0; From < Bits;) {
    // The carries out of the last piece are lost anyway.
    unsigned Size = Bits - From <= PieceBits ? Bits - From : PieceBits / 2;
    Value *Piece = B.CreateZExt(B.field(Number, From, B.getIntNTy(Size)),
                                B.getIntNTy(PieceBits));
    Sum = B.add(Sum,
                B.shl(B.CreateZExtOrTrunc(callWith(B, Old, Piece), Ty), From));
    From += Size;
  }
  return Sum;
}

static Value *usePlainShuffle(LimbBuilder &B, CallInst &Old) {
  auto Shuffle = [&](Value *Data, Value *Lane, Builtin Id = Builtin::Shuffle) {
    return callBuiltin(B, Id, Data->getType(), {Data, Lane});
  };
  Value *Data = Old.getArgOperand(dataOperandOf(Old));
  Value *Delta = B.CreateZExtOrTrunc(
      Old.getArgOperand(dataOperandOf(Old) + 1U + takesTwoValues(Old)),
      B.getInt32Ty());
  if (calls<Builtin::IntelShuffle>(Old))
    return Shuffle(Data, Delta);
  if (calls<Builtin::IntelShuffleXor>(Old))
    return Shuffle(Data, Delta, Builtin::ShuffleXor);

  bool Down = calls<Builtin::ShuffleDown, Builtin::IntelShuffleDown>(Old);
  Value *Own = callQuery(B, Builtin::SubGroupLocalId),
        *Size = callQuery(B, Builtin::SubGroupSize);
  Value *Source = Down ? B.add(Own, Delta) : B.sub(Own, Delta);
  if (!takesTwoValues(Old)) {
    Value *Exists = Down ? B.CreateICmpULT(Delta, B.sub(Size, Own))
                         : B.CreateICmpULE(Delta, Own);
    return Shuffle(Data, B.select(Exists, Source, Own));
  }
  // The two values are one row of twice the largest size.
  Value *Largest = callQuery(B, Builtin::MaxSubGroupSize);
  if (!Down)
    Source = B.add(Source, Largest);
  Value *InFirst = B.CreateICmpULT(Source, Largest);
  Source = B.select(InFirst, Source, B.sub(Source, Largest));
  Source = B.select(B.CreateICmpULT(Source, Size), Source, Own);
  Value *First = Shuffle(Data, Source),
        *Other = Old.getArgOperand(dataOperandOf(Old) + 1);
  return Other == Data ? First
                       : B.select(InFirst, First, Shuffle(Other, Source));
}

void lowerGroupOperations(Job &J) {
  replaceInstructions(
      J,
      [&](Instruction &I) {
        return worksOnPieces(I) && J.Target.LimbBits >= 32 &&
               (!isPlain(J.Types, I) || needsPlainShuffle(J.Target, I));
      },
      [&](LimbBuilder &B, Instruction &I) {
        auto &Old = cast<CallInst>(I);
        if (isPlain(J.Types, I))
          return usePlainShuffle(B, Old);
        return calls<Builtin::GroupAdd, Builtin::ActiveAdd>(I)
                   ? addInPieces(J.Types, B, Old,
                                 I.getOperand(dataOperandOf(I)))
                   : moveInPieces(J.Types, B, Old);
      });
}

} // namespace spirv_legalize
