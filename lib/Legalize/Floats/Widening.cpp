// An operation on bfloat is done on float, whose 24 bits are more than twice
// its 8, so that the second rounding does no harm; only fma needs more. What
// reads the bits of an x86_fp80 reads those of an fp128, which has the same
// exponents.

#include "Kernel/Intrinsics.h"
#include "Kernel/Replace.h"
#include "Legalize/Steps.h"

using namespace llvm;

namespace spirv_legalize {

static bool needsWidening(const Job &J, Instruction &I) {
  if (!I.getNumOperands())
    return false;
  Type *Ty = I.getOperand(0)->getType()->getScalarType();
  if (!J.Target.emulatesArithmetic(Ty))
    return false;
  StringRef Name = intrinsicNameOf(I);
  if (Ty->isX86_FP80Ty())
    return Name == "frexp" || Name == "is.fpclass";
  return Ty->isBFloatTy() &&
         (isa<BinaryOperator>(I) ||
          (worksByLane(I) &&
           !is_contained({"copysign", "fabs", "fma", "fmuladd", "is.fpclass"},
                         Name)));
}

static Value *widen(LimbBuilder &B, Instruction &I) {
  Type *Narrow = I.getOperand(0)->getType(),
       *Wide = Narrow->isBFloatTy() ? B.getFloatTy()
                                    : Type::getFP128Ty(B.getContext());
  auto Widened = [&](Type *Ty) { return Ty == Narrow ? Wide : Ty; };
  auto Narrowed = [&](Value *V) {
    return V->getType() == Wide ? B.CreateFPTrunc(V, Narrow) : V;
  };
  SmallVector<Value *> Args;
  for (Value *Arg : isa<CallInst>(I) ? cast<CallInst>(I).args() : I.operands())
    Args.push_back(Arg->getType() == Narrow ? B.CreateFPExt(Arg, Wide) : Arg);
  if (auto *Operation = dyn_cast<BinaryOperator>(&I))
    return Narrowed(B.CreateBinOp(Operation->getOpcode(), Args[0], Args[1]));
  Type *Ty = I.getType();
  if (!Ty->isStructTy())
    return Narrowed(B.CreateIntrinsic(Widened(Ty), intrinsicOf(I), Args));
  Value *Pair = B.CreateIntrinsic(
      StructType::get(Wide, Widened(Ty->getStructElementType(1))),
      intrinsicOf(I), Args);
  Value *First = Narrowed(B.CreateExtractValue(Pair, 0));
  return makePair(B, Ty, First, Narrowed(B.CreateExtractValue(Pair, 1)));
}

void widenFloats(Job &J) {
  replaceScalars(J, [&](Instruction &I) { return needsWidening(J, I); }, widen);
}

} // namespace spirv_legalize
