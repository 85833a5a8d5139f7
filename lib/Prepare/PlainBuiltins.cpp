// Builtins that the back end lacks in one spelling, or whose pointee types it
// gets wrong, or that a driver computes wrongly, in a form that all take.

#include "Lower/Replace.h"
#include "Prepare/Steps.h"
#include "Target/Builtins.h"
#include "Target/MemoryModel.h"

using namespace llvm;

namespace spirv_legalize {

static bool scalesLanesAlike(Instruction &I) {
  return calledBuiltin(I) == "ldexp" && I.getType()->isVectorTy() &&
         I.getOperand(1)->getType()->isIntegerTy();
}

static Value *scaleEachLane(LimbBuilder &B, Instruction &I) {
  return callBuiltin(
      B, "ldexp", I.getType(),
      {I.getOperand(0),
       B.CreateVectorSplat(laneCount(I.getType()), I.getOperand(1))},
      "s");
}

/// In the order of SPIR-V's rounding modes.
static constexpr StringLiteral ModeSuffixes[] = {"_rte", "_rtz", "_rtp",
                                                 "_rtn"};

/// The back end takes the id of this mode for its value.
static bool storesHalvesByMode(Instruction &I) {
  StringRef Name = calledBuiltin(I);
  if (!Name.starts_with("__spirv_ocl_vstore") || !Name.ends_with("_r") ||
      cast<CallInst>(I).arg_size() != 4)
    return false;
  auto *Mode = dyn_cast<ConstantInt>(I.getOperand(3));
  return Mode && Mode->getValue().ult(std::size(ModeSuffixes));
}

static Value *storeHalvesByName(LimbBuilder &B, Instruction &I) {
  auto &Call = cast<CallInst>(I);
  SmallVector<Value *> Args(drop_end(Call.args()));
  std::string Name =
      calledBuiltin(I).contains("vstorea") ? "vstorea_half" : "vstore_half";
  if (Args[0]->getType()->isVectorTy())
    Name += std::to_string(laneCount(Args[0]->getType()));
  Name += ModeSuffixes[cast<ConstantInt>(I.getOperand(3))->getZExtValue()];
  return callBuiltin(B, Name, B.getVoidTy(), Args, "u", Effects::Memory,
                     B.getHalfTy());
}

static bool loadsHalves(Instruction &I) {
  return calledBuiltin(I).starts_with("__spirv_ocl_vload") &&
         calledBuiltin(I).contains("_half");
}

static Value *loadHalvesByName(LimbBuilder &B, Instruction &I) {
  std::string Name =
      calledBuiltin(I).contains("vloada") ? "vloada_half" : "vload_half";
  if (I.getType()->isVectorTy())
    Name += std::to_string(laneCount(I.getType()));
  return callBuiltin(B, Name, I.getType(), {I.getOperand(0), I.getOperand(1)},
                     "u", Effects::Memory, B.getHalfTy());
}

/// The back end and pocl step by three halves, where `vloada_half3` and
/// `vstorea_half3` step by four.
static bool accessesAlignedTriple(Instruction &I) {
  return calledBuiltin(I).starts_with("vloada_half3") ||
         calledBuiltin(I).starts_with("vstorea_half3");
}

static Value *accessTriple(LimbBuilder &B, Instruction &I) {
  SmallVector<Value *> Args(cast<CallInst>(I).args());
  Value *&Offset = Args[Args.size() - 2], *&Address = Args.back();
  Address = B.CreateGEP(ArrayType::get(B.getInt16Ty(), 4), Address, Offset);
  Offset = Constant::getNullValue(Offset->getType());
  auto [Verb, Rest] = calledBuiltin(I).split("a_");
  return callBuiltin(B, (Verb + "_" + Rest).str(), I.getType(), Args, "u",
                     Effects::Memory, B.getHalfTy());
}

/// The back end lacks sub_group_barrier, needs constant flags, and takes the
/// scope of a barrier's fence for the group that waits.
static bool isMisreadBarrier(Instruction &I) {
  StringRef Name = calledBuiltin(I);
  return Name == "sub_group_barrier" ||
         ((Name == "barrier" || Name == "work_group_barrier") &&
          (cast<CallInst>(I).arg_size() == 2 ||
           !isa<ConstantInt>(I.getOperand(0))));
}

static Value *spellOutBarrier(LimbBuilder &B, Instruction &I) {
  auto &Call = cast<CallInst>(I);
  MemoryScope Waits =
      calledBuiltin(I) == "sub_group_barrier" ? Subgroup : Workgroup;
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
      B, "__spirv_ControlBarrier", B.getVoidTy(),
      {B.getInt32(Waits), B.getInt32(Sees), B.getInt32(Semantics)}, "s",
      Effects::Collective);
}

static bool rotates(Instruction &I) {
  return is_contained({"sub_group_rotate", "sub_group_clustered_rotate",
                       "__spirv_GroupNonUniformRotateKHR"},
                      calledBuiltin(I));
}

/// The largest size of a sub-group need not be a power of two.
static Value *rotateByShuffle(LimbBuilder &B, Instruction &I) {
  Type *Ty = B.getInt32Ty();
  auto Args = to_vector_of<Value *>(drop_begin(
      cast<CallInst>(I).args(), calledBuiltin(I).starts_with("__spirv_")));
  Value *Own = callBuiltin(B, "get_sub_group_local_id", Ty, {}),
        *Delta = B.CreateSExtOrTrunc(Args[1], Ty), *Source;
  if (Args.size() == 3) {
    Value *Mask = B.sub(B.CreateZExtOrTrunc(Args[2], Ty), B.getInt32(1));
    Value *Inside = B.bitAnd(B.add(Own, Delta), Mask);
    Source = B.bitOr(Inside, B.bitAnd(Own, B.CreateNot(Mask)));
  } else {
    Value *Size = callBuiltin(B, "get_max_sub_group_size", Ty, {});
    Value *Forward = B.add(B.CreateSRem(Delta, Size), Size);
    Source = B.CreateURem(B.add(Own, Forward), Size);
  }
  return callBuiltin(B, "sub_group_shuffle", I.getType(), {Args[0], Source},
                     "u", Effects::Collective);
}

static bool accessesVector(Instruction &I) {
  StringRef Name = calledBuiltin(I);
  return is_contained(
      {"vload", "vstore", "__spirv_ocl_vloadn", "__spirv_ocl_vstoren"},
      Name.split("_R").first.rtrim("123468"));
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

static bool shufflesLanes(Instruction &I) {
  StringRef Name = calledBuiltin(I);
  Name.consume_front("__spirv_ocl_");
  return (Name == "shuffle" || Name == "shuffle2") && I.getType()->isVectorTy();
}

/// pocl's own shuffle reads wrong lanes in some kernels that have several.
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
  replaceInstructions(J, storesHalvesByMode, storeHalvesByName);
  replaceInstructions(J, loadsHalves, loadHalvesByName);
  replaceInstructions(J, accessesAlignedTriple, accessTriple);
  replaceInstructions(J, isMisreadBarrier, spellOutBarrier);
  replaceInstructions(J, rotates, rotateByShuffle);
  replaceInstructions(J, shufflesLanes, chooseEachLane);
  replaceInstructions(J, accessesVector, accessVector);
  replaceInstructions(
      J,
      [](Instruction &I) {
        return is_contained({"prefetch", "__spirv_ocl_prefetch"},
                            calledBuiltin(I));
      },
      [](LimbBuilder &, Instruction &) { return nullptr; });
}

} // namespace spirv_legalize
