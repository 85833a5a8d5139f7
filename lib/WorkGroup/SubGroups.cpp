// Shuffles, broadcasts and sums across a group, for any type and on any device.
// Every item makes the same calls in the same order, and none under a
// condition.

#include "Lower/Replace.h"
#include "Support/Functions.h"
#include "Target/Builtins.h"
#include "WorkGroup/Steps.h"

using namespace llvm;

namespace spirv_legalize {

namespace {

enum class Action { Move, Down, Up, Add };

struct GroupCall {
  Action Does;
  /// The operands before the data: a scope, and for a sum its kind.
  unsigned Leading;
  /// Intel's relative shuffles take a second value, for lanes past the end.
  bool IsIntel;
  bool IsShuffle;

  unsigned dataCount() const {
    return IsIntel && (Does == Action::Down || Does == Action::Up) ? 2 : 1;
  }
};

} // namespace

static std::optional<GroupCall> classify(const Instruction &I) {
  if (!isCollective(I))
    return std::nullopt;
  std::string Lowered = calledBuiltin(I).lower();
  StringRef Name = Lowered;
  bool HasScope = Name.starts_with("__spirv_group");
  GroupCall Call{Action::Move, HasScope, Name.contains("intel"),
                 Name.contains("shuffle")};
  if (Call.IsShuffle) {
    Call.Does = Name.contains("down") ? Action::Down
                : Name.contains("shuffleup") || Name.ends_with("_up")
                    ? Action::Up
                    : Action::Move;
  } else if (Name.ends_with("_add") || Name.ends_with("iadd")) {
    Call.Does = Action::Add;
    Call.Leading *= 2;
  } else if (!Name.contains("broadcast") && !Name.contains("rotate")) {
    return std::nullopt;
  }
  unsigned Needed = Call.Leading + Call.dataCount() + Call.IsShuffle;
  Type *Ty = I.getType();
  if (cast<CallInst>(I).arg_size() < Needed ||
      Ty != I.getOperand(Call.Leading)->getType())
    return std::nullopt;
  if (Ty->isIntOrIntVectorTy() ||
      (Call.Does != Action::Add &&
       (Ty->isFPOrFPVectorTy() || Ty->isPointerTy())))
    return Call;
  return std::nullopt;
}

bool isLoweredSubGroupCall(const CallInst &Call) {
  return classify(Call).has_value();
}

/// What every device takes in one piece.
static bool isPlain(const Legality &Types, Type *Ty, GroupCall Call) {
  if (Ty->isIntegerTy())
    return Types.isLegal(Ty) &&
           Ty->getIntegerBitWidth() >= (Call.IsShuffle ? 8 : 32);
  return Ty->isFloatTy() || (Ty->isDoubleTy() && Types.isLegal(Ty));
}

static bool needsPlainShuffle(const Profile &Target, GroupCall Call) {
  return Call.IsIntel ? !Target.supports(Feature::IntelShuffles)
                      : Call.Does == Action::Down || Call.Does == Action::Up;
}

/// The same builtin, on other data.
static Value *callWith(LimbBuilder &B, CallInst &Old, GroupCall Call,
                       ArrayRef<Value *> Data) {
  SmallVector<Value *> Args(Old.args());
  copy(Data, Args.begin() + Call.Leading);
  return callBuiltin(B, calledBuiltin(Old), Data[0]->getType(), Args,
                     std::string(Call.Leading, 's') + "u", Effects::Collective);
}

static Value *moveInPieces(const Legality &Types, LimbBuilder &B, CallInst &Old,
                           GroupCall Call) {
  Type *Ty = Old.getType();
  Type *NumberTy = Ty->isPointerTy()
                       ? Types.indexType()
                       : B.getIntNTy(Ty->getPrimitiveSizeInBits());
  unsigned PieceBits = std::min(
      NumberTy->getIntegerBitWidth() <= 32 ? 32U : 64U, Types.LimbBits);
  SmallVector<Limbs, 2> Data;
  for (unsigned At = 0; At < Call.dataCount(); ++At)
    Data.push_back(
        splitIntoLimbs(B,
                       B.CreateBitOrPointerCast(
                           Old.getArgOperand(Call.Leading + At), NumberTy),
                       PieceBits));
  Limbs Moved;
  for (unsigned At = 0; At < Data[0].size(); ++At)
    Moved.push_back(callWith(
        B, Old, Call,
        to_vector(map_range(Data, [&](Limbs &Of) { return Of[At]; }))));
  return B.CreateBitOrPointerCast(joinLimbs(B, Moved, NumberTy), Ty);
}

/// Each half limb is summed in a whole one, which 65,536 items cannot overflow.
static Value *addInPieces(const Legality &Types, LimbBuilder &B, CallInst &Old,
                          GroupCall Call, Value *Number) {
  Type *Ty = Number->getType();
  if (Ty->isVectorTy()) {
    for (unsigned At = 0; At < laneCount(Ty); ++At) {
      Value *Lane = B.CreateExtractElement(Number, At);
      Number = B.CreateInsertElement(
          Number, addInPieces(Types, B, Old, Call, Lane), At);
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
    Sum =
        B.add(Sum, B.shl(B.CreateZExtOrTrunc(callWith(B, Old, Call, Piece), Ty),
                         From));
    From += Size;
  }
  return Sum;
}

static Value *usePlainShuffle(LimbBuilder &B, CallInst &Old, GroupCall Call) {
  auto Ask = [&](StringRef Name) {
    return callBuiltin(B, Name, B.getInt32Ty(), {});
  };
  auto Shuffle = [&](Value *Data, Value *Lane,
                     StringRef Name = "sub_group_shuffle") {
    return callBuiltin(B, Name, Data->getType(), {Data, Lane}, "u",
                       Effects::Collective);
  };
  Value *Data = Old.getArgOperand(Call.Leading);
  Value *Delta = B.CreateZExtOrTrunc(
      Old.getArgOperand(Call.Leading + Call.dataCount()), B.getInt32Ty());
  if (Call.Does == Action::Move)
    return calledBuiltin(Old).contains_insensitive("xor")
               ? Shuffle(Data, Delta, "sub_group_shuffle_xor")
               : Shuffle(Data, Delta);

  bool Down = Call.Does == Action::Down;
  Value *Own = Ask("get_sub_group_local_id"), *Size = Ask("get_sub_group_size");
  Value *Source = Down ? B.add(Own, Delta) : B.sub(Own, Delta);
  if (!Call.IsIntel) {
    Value *Exists = Down ? B.CreateICmpULT(Delta, B.sub(Size, Own))
                         : B.CreateICmpULE(Delta, Own);
    return Shuffle(Data, B.select(Exists, Source, Own));
  }
  // The two values are one row of twice the largest size.
  Value *Largest = Ask("get_max_sub_group_size");
  if (!Down)
    Source = B.add(Source, Largest);
  Value *InFirst = B.CreateICmpULT(Source, Largest);
  Source = B.select(InFirst, Source, B.sub(Source, Largest));
  Source = B.select(B.CreateICmpULT(Source, Size), Source, Own);
  Value *First = Shuffle(Data, Source),
        *Other = Old.getArgOperand(Call.Leading + 1);
  return Other == Data ? First
                       : B.select(InFirst, First, Shuffle(Other, Source));
}

void lowerGroupOperations(Job &J) {
  replaceInstructions(
      J,
      [&](Instruction &I) {
        std::optional<GroupCall> Call = classify(I);
        return Call && J.Target.LimbBits >= 32 &&
               (!isPlain(J.Types, I.getType(), *Call) ||
                needsPlainShuffle(J.Target, *Call));
      },
      [&](LimbBuilder &B, Instruction &I) {
        auto &Old = cast<CallInst>(I);
        GroupCall Call = *classify(I);
        if (isPlain(J.Types, I.getType(), Call))
          return usePlainShuffle(B, Old, Call);
        return Call.Does == Action::Add
                   ? addInPieces(J.Types, B, Old, Call,
                                 Old.getArgOperand(Call.Leading))
                   : moveInPieces(J.Types, B, Old, Call);
      });
}

} // namespace spirv_legalize
