// Builtins that the back end lacks in one spelling, or whose pointee types it
// gets wrong, or that a driver computes wrongly, in a form that all take.

#include "Lower/Replace.h"
#include "Prepare/Steps.h"
#include "Target/Builtins.h"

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

/// The back end knows only SPIR-V's spelling.
static Value *waitForSubGroup(LimbBuilder &B, Instruction &I) {
  constexpr unsigned Device = 1, Subgroup = 3, AllMemory = 0x310;
  return callBuiltin(B, "__spirv_ControlBarrier", B.getVoidTy(),
                     {B.getInt32(Subgroup),
                      B.getInt32(I.getNumOperands() > 2 ? Device : Subgroup),
                      B.getInt32(AllMemory)},
                     "s", Effects::Collective);
}

static bool rotates(Instruction &I) {
  return is_contained({"sub_group_rotate", "sub_group_clustered_rotate"},
                      calledBuiltin(I));
}

static Value *rotateByShuffle(LimbBuilder &B, Instruction &I) {
  Type *Ty = B.getInt32Ty();
  Value *Own = callBuiltin(B, "get_sub_group_local_id", Ty, {});
  Value *Size = cast<CallInst>(I).arg_size() == 3
                    ? I.getOperand(2)
                    : callBuiltin(B, "get_max_sub_group_size", Ty, {});
  Value *Mask = B.sub(Size, B.getInt32(1));
  Value *Inside = B.bitAnd(B.add(Own, I.getOperand(1)), Mask);
  Value *Source = B.bitOr(Inside, B.bitAnd(Own, B.CreateNot(Mask)));
  return callBuiltin(B, "sub_group_shuffle", I.getType(),
                     {I.getOperand(0), Source}, "u", Effects::Collective);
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
  if (Lanes != 3)
    return Stores ? B.CreateAlignedStore(I.getOperand(0), Address, Alignment)
                  : cast<Value>(B.CreateAlignedLoad(Ty, Address, Alignment));
  // A driver may touch four lanes for a vector of three.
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
  replaceInstructions(
      J, [](Instruction &I) { return calledBuiltin(I) == "sub_group_barrier"; },
      waitForSubGroup);
  replaceInstructions(J, rotates, rotateByShuffle);
  replaceInstructions(J, shufflesLanes, chooseEachLane);
  replaceInstructions(J, accessesVector, accessVector);
  replaceInstructions(
      J, [](Instruction &I) { return calledBuiltin(I) == "prefetch"; },
      [](LimbBuilder &, Instruction &) { return nullptr; });
}

} // namespace spirv_legalize
