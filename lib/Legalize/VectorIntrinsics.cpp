// Expands the intrinsics with which LLVM's vectorizers move, count and search
// lanes.

#include "Kernel/Intrinsics.h"
#include "Kernel/Replace.h"
#include "Legalize/Steps.h"

using namespace llvm;

namespace spirv_legalize {

using Lanes = SmallVector<Value *>;

static Lanes extractLanes(LimbBuilder &B, Value *Vector) {
  Lanes All;
  for (unsigned At = 0; At < laneCount(Vector->getType()); ++At)
    All.push_back(B.CreateExtractElement(Vector, B.getInt32(At)));
  return All;
}

static Value *makeVector(LimbBuilder &B, Type *Ty,
                         function_ref<Value *(unsigned)> LaneAt) {
  Value *Vector = Constant::getNullValue(Ty);
  for (unsigned At = 0; At < laneCount(Ty); ++At)
    Vector = B.CreateInsertElement(Vector, LaneAt(At), B.getInt32(At));
  return Vector;
}

static Value *moveLanes(LimbBuilder &B, CallInst &Call, StringRef Name) {
  Type *Ty = Call.getType();
  Lanes In;
  for (Value *Arg : Call.args())
    if (Arg->getType()->isVectorTy())
      In.append(extractLanes(B, Arg));
  Value *Last = Call.getArgOperand(Call.arg_size() - 1);
  if (Name.starts_with("deinterleave")) {
    Value *Parts = Constant::getNullValue(Ty);
    for (unsigned Part = 0, Count = Ty->getNumContainedTypes(); Part < Count;
         ++Part)
      Parts = B.CreateInsertValue(
          Parts,
          makeVector(B, Ty->getContainedType(0),
                     [&](unsigned At) { return In[At * Count + Part]; }),
          Part);
    return Parts;
  }
  unsigned Length = laneCount(Ty), Count = Call.arg_size();
  if (Name.starts_with("interleave"))
    return makeVector(B, Ty, [&](unsigned At) {
      return In[At % Count * (Length / Count) + At / Count];
    });
  if (Name == "reverse")
    return makeVector(B, Ty, [&](unsigned At) { return In[Length - 1 - At]; });
  int64_t Offset = cast<ConstantInt>(Last)->getSExtValue();
  if (Name == "insert")
    return makeVector(B, Ty, [&](unsigned At) {
      return In[At >= Offset && size_t(Length + At - Offset) < In.size()
                    ? Length + At - Offset
                    : At];
    });
  if (Name == "splice.right")
    Offset = Length - Offset;
  if (Offset < 0)
    Offset += Length;
  return makeVector(B, Ty, [&](unsigned At) { return In[At + Offset]; });
}

static Value *compress(LimbBuilder &B, CallInst &Call) {
  Lanes Out = extractLanes(B, Call.getArgOperand(2));
  Value *Next = B.getInt32(0);
  for (auto [From, Lane, IsChosen] :
       enumerate(extractLanes(B, Call.getArgOperand(0)),
                 extractLanes(B, Call.getArgOperand(1)))) {
    for (unsigned To = 0; To <= From; ++To)
      Out[To] =
          B.select(B.bitAnd(IsChosen, B.CreateICmpEQ(Next, B.getInt32(To))),
                   Lane, Out[To]);
    Next = B.add(Next, B.CreateZExt(IsChosen, B.getInt32Ty()));
  }
  return makeVector(B, Call.getType(), [&](unsigned At) { return Out[At]; });
}

static Value *lowerVectorIntrinsic(LimbBuilder &B, Instruction &I) {
  auto &Call = cast<CallInst>(I);
  Type *Ty = I.getType();
  StringRef Name = intrinsicNameOf(I);
  auto Number = [&](uint64_t N) {
    return B.CreateZExtOrTrunc(B.getInt64(N), Ty->getScalarType());
  };
  if (Name == "stepvector")
    return makeVector(B, Ty, Number);
  Value *X = Call.getArgOperand(0), *Y = I.getOperand(1);
  if (Name == "get.vector.length") {
    Type *WideTy = B.getIntNTy(std::max(32U, bitsOf(X)));
    return B.CreateTrunc(B.CreateBinaryIntrinsic(Intrinsic::umin,
                                                 B.CreateZExt(X, WideTy),
                                                 B.CreateZExt(Y, WideTy)),
                         Ty);
  }
  if (Name == "get.active.lane.mask") {
    Value *Left =
        B.CreateZExt(B.CreateBinaryIntrinsic(Intrinsic::usub_sat, Y, X),
                     B.getIntNTy(std::max(32U, bitsOf(X))));
    return makeVector(B, Ty, [&](unsigned At) {
      return B.CreateICmpUGT(Left, constantLike(Left, At));
    });
  }
  if (Name == "cttz.elts") {
    Lanes In = extractLanes(B, X);
    Value *First = Number(In.size());
    for (size_t At = In.size(); At--;)
      First = B.select(B.CreateIsNotNull(In[At]), Number(At), First);
    return First;
  }
  Name.consume_front("vector.");
  if (Name == "compress")
    return compress(B, Call);
  if (Name == "extract.last.active") {
    Value *Found = Call.getArgOperand(2);
    for (auto [Lane, IsActive] :
         zip_equal(extractLanes(B, X), extractLanes(B, Y)))
      Found = B.select(IsActive, Lane, Found);
    return Found;
  }
  if (Name == "match") {
    Value *Found = Constant::getNullValue(Ty);
    for (Value *Needle : extractLanes(B, Y))
      Found = B.CreateOr(
          Found, B.CreateICmpEQ(X, B.CreateVectorSplat(laneCount(Ty), Needle)));
    return B.CreateAnd(Found, Call.getArgOperand(2));
  }
  if (Name.starts_with("partial.reduce.")) {
    Lanes Sums = extractLanes(B, X);
    for (auto [At, Lane] : enumerate(extractLanes(B, Y)))
      Sums[At % Sums.size()] = B.CreateBinOp(
          Ty->isFPOrFPVectorTy() ? Instruction::FAdd : Instruction::Add,
          Sums[At % Sums.size()], Lane);
    return makeVector(B, Ty, [&](unsigned At) { return Sums[At]; });
  }
  return moveLanes(B, Call, Name);
}

void lowerVectorIntrinsics(Job &J) {
  replaceInstructions(
      J,
      [](Instruction &I) {
        StringRef Name = intrinsicNameOf(I);
        return ruleOf(I) == IntrinsicRule::Lowered &&
               (Name.contains("vector") || Name == "cttz.elts" ||
                Name == "get.active.lane.mask");
      },
      lowerVectorIntrinsic);
}

} // namespace spirv_legalize
