// Rewrites builtins into a form that every emitter and driver takes. The back
// end lacks some spellings or gets their pointee types wrong, and a driver
// computes others wrongly. For example, `vload4` becomes plain loads.

#include "Import/Steps.h"
#include "Kernel/BuiltinCalls.h"
#include "Kernel/MemoryModel.h"
#include "Kernel/Replace.h"

using namespace llvm;

namespace spirv_legalize {

static bool scalesLanesAlike(Instruction &I) {
  return calls<Builtin::Ldexp>(I) && I.getType()->isVectorTy() &&
         I.getOperand(1)->getType()->isIntegerTy();
}

static Value *scaleEachLane(LimbBuilder &B, Instruction &I) {
  return callBuiltin(
      B, Builtin::Ldexp, I.getType(),
      {I.getOperand(0),
       B.CreateVectorSplat(laneCount(I.getType()), I.getOperand(1))},
      "s");
}

static bool accessesHalves(Instruction &I) {
  return calls<Builtin::VLoadHalf, Builtin::VLoadAlignedHalf,
               Builtin::VStoreHalf, Builtin::VStoreAlignedHalf>(I);
}

/// The back end mistakes the last operand of SPIR-V's spelling, which gives the
/// number of lanes or the rounding mode.
static bool accessesHalvesByOperand(Instruction &I) {
  if (!accessesHalves(I) || !describeCall(I).IsSpirv)
    return false;
  return !I.getType()->isVoidTy() || (cast<CallInst>(I).arg_size() == 4 &&
                                      isa<ConstantInt>(I.getOperand(3)));
}

static Value *accessHalvesByName(LimbBuilder &B, Instruction &I) {
  static constexpr RoundingMode Modes[] = {
      RoundingMode::NearestTiesToEven, RoundingMode::TowardZero,
      RoundingMode::TowardPositive, RoundingMode::TowardNegative};
  BuiltinInfo Wanted{builtinOf(I)};
  SmallVector<Value *> Args(cast<CallInst>(I).args());
  bool Stores = I.getType()->isVoidTy();
  if (Stores)
    Wanted.Rounding = Modes[cast<ConstantInt>(Args[3])->getLimitedValue(3)];
  Args.resize(2 + Stores);
  return callBuiltin(B, Wanted, I.getType(), Args);
}

static bool accessesAlignedTriple(Instruction &I) {
  if (!calls<Builtin::VLoadAlignedHalf, Builtin::VStoreAlignedHalf>(I) ||
      cast<CallInst>(I).arg_size() > 3)
    return false;
  Type *Ty = I.getType()->isVoidTy() ? I.getOperand(0)->getType() : I.getType();
  return Ty->isVectorTy() && laneCount(Ty) == 3;
}

/// `vloada_half3` and `vstorea_half3` step by four halves.
static Value *accessTriple(LimbBuilder &B, Instruction &I) {
  SmallVector<Value *> Args(cast<CallInst>(I).args());
  Value *&Offset = Args[Args.size() - 2], *&Address = Args.back();
  Address = B.CreateGEP(ArrayType::get(B.getInt16Ty(), 4), Address, Offset);
  Offset = Constant::getNullValue(Offset->getType());
  BuiltinInfo Wanted = describeCall(I);
  Wanted.Id =
      I.getType()->isVoidTy() ? Builtin::VStoreHalf : Builtin::VLoadHalf;
  return callBuiltin(B, Wanted, I.getType(), Args);
}

/// The back end lacks sub_group_barrier, needs constant flags, and takes the
/// scope of a barrier's fence for the group that waits.
static bool isMisreadBarrier(Instruction &I) {
  return calls<Builtin::Barrier>(I) &&
         (describeCall(I).IsSubGroup || cast<CallInst>(I).arg_size() == 2 ||
          !isa<ConstantInt>(I.getOperand(0)));
}

static Value *spellOutBarrier(LimbBuilder &B, Instruction &I) {
  auto &Call = cast<CallInst>(I);
  MemoryScope Waits = *scopeOfCollective(I);
  MemoryScope Sees = Call.arg_size() == 2
                         ? scopeOfOpenCL(I.getOperand(1)).value_or(Device)
                         : Waits;
  unsigned Flags = fenceFlagsOf(Call), Semantics = SequentiallyConsistent;
  for (auto [Flag, Memory] : {std::pair(LocalFence, WorkgroupMemory),
                              {GlobalFence, CrossWorkgroupMemory},
                              {ImageFence, ImageMemory}})
    if (Flags & Flag)
      Semantics |= Memory;
  return callBuiltin(
      B, Builtin::OpControlBarrier, B.getVoidTy(),
      {B.getInt32(Waits), B.getInt32(Sees), B.getInt32(Semantics)}, "s");
}

/// The largest size of a sub-group need not be a power of two.
static Value *rotateByShuffle(LimbBuilder &B, Instruction &I) {
  Type *Ty = B.getInt32Ty();
  auto Args = to_vector_of<Value *>(
      drop_begin(cast<CallInst>(I).args(), describeCall(I).IsSpirv));
  Value *Own = callQuery(B, Builtin::SubGroupLocalId),
        *Delta = B.CreateSExtOrTrunc(Args[1], Ty), *Source;
  if (Args.size() == 3) {
    Value *Mask = B.sub(B.CreateZExtOrTrunc(Args[2], Ty), B.getInt32(1));
    Value *Inside = B.bitAnd(B.add(Own, Delta), Mask);
    Source = B.bitOr(Inside, B.bitAnd(Own, B.CreateNot(Mask)));
  } else {
    Value *Size = callQuery(B, Builtin::MaxSubGroupSize);
    Value *Forward = B.add(B.CreateSRem(Delta, Size), Size);
    Source = B.CreateURem(B.add(Own, Forward), Size);
  }
  return callBuiltin(B, Builtin::Shuffle, I.getType(), {Args[0], Source});
}

static Value *accessVector(LimbBuilder &B, Instruction &I) {
  bool Stores = I.getType()->isVoidTy();
  Type *Ty = Stores ? I.getOperand(0)->getType() : I.getType(),
       *LaneTy = Ty->getScalarType();
  unsigned Lanes = Ty->isVectorTy() ? laneCount(Ty) : 1;
  Value *Address = B.CreateGEP(ArrayType::get(LaneTy, Lanes),
                               I.getOperand(Stores + 1), I.getOperand(Stores));
  Align Alignment(LaneTy->getPrimitiveSizeInBits() / 8);
  // OpenCL leaves it undefined to access a vector that is aligned only as its
  // lanes are. Drivers join these accesses again where they can.
  Value *Vector = PoisonValue::get(Ty);
  for (unsigned At = 0; At < Lanes; ++At) {
    Value *Lane = B.CreateConstGEP1_32(LaneTy, Address, At);
    if (Stores)
      B.CreateAlignedStore(
          B.CreateExtractElement(I.getOperand(0), B.getInt32(At)), Lane,
          Alignment);
    else
      Vector = B.CreateInsertElement(
          Vector, B.CreateAlignedLoad(LaneTy, Lane, Alignment), B.getInt32(At));
  }
  return Vector;
}

static Value *chooseEachLane(LimbBuilder &B, Instruction &I) {
  unsigned Sources = cast<CallInst>(I).arg_size() - 1,
           Lanes = laneCount(I.getOperand(0)->getType());
  Value *Result = Constant::getNullValue(I.getType());
  for (unsigned At = 0; At < laneCount(I.getType()); ++At) {
    Value *Index = B.CreateZExtOrTrunc(
        B.CreateExtractElement(I.getOperand(Sources), B.getInt32(At)),
        B.getInt32Ty());
    Value *Inside = B.CreateAnd(Index, Lanes - 1),
          *Lane = B.CreateExtractElement(I.getOperand(0), Inside);
    if (Sources == 2) {
      Value *Second = B.CreateExtractElement(I.getOperand(1), Inside);
      Lane = B.CreateSelect(B.CreateIsNull(B.CreateAnd(Index, Lanes)), Lane,
                            Second);
    }
    Result = B.CreateInsertElement(Result, Lane, B.getInt32(At));
  }
  return Result;
}

void lowerPlainBuiltins(Job &J) {
  replaceInstructions(J, scalesLanesAlike, scaleEachLane);
  replaceInstructions(J, accessesHalvesByOperand, accessHalvesByName);
  if (J.Target.suffers(Fault::AlignedHalves) ||
      J.Target.suffers(Fault::HalfTriples))
    replaceInstructions(J, accessesAlignedTriple, accessTriple);
  replaceInstructions(J, isMisreadBarrier, spellOutBarrier);
  replaceInstructions(J, calls<Builtin::Rotate>, rotateByShuffle);
  // pocl's own shuffle has a loop, which RegionShapes.cpp could not see.
  if (J.Target.suffers(Fault::ParallelRegions))
    replaceInstructions(J, calls<Builtin::ShuffleLanes>, chooseEachLane);
  replaceInstructions(J, calls<Builtin::VLoad, Builtin::VStore>, accessVector);
  replaceInstructions(J, calls<Builtin::Prefetch>,
                      [](LimbBuilder &, Instruction &) { return nullptr; });
}

} // namespace spirv_legalize
