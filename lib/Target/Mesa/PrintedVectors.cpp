// Mesa drops the length of a vector's conversion, so a long is cut off and a
// char loses its sign. Each lane gets a conversion of its own: `%v2ld` becomes
// `%ld,%ld`.

#include "Kernel/BuiltinCalls.h"
#include "Kernel/Device.h"
#include "Kernel/PrintfFormat.h"
#include "Kernel/Replace.h"
#include "Support/Functions.h"
#include "Target/Steps.h"

using namespace llvm;

namespace spirv_legalize {

/// The first conversion of a vector of integers that are no ints.
static std::optional<Conversion> findIntegerVector(CallInst &Call) {
  for (const Conversion &Next : conversionsOf(Call)) {
    Type *Ty = Call.getArgOperand(Next.valueArgument())->getType();
    if (Next.Length.starts_with("v") && !Next.Length.ends_with("hl") &&
        !Next.hasStar() && Ty->isVectorTy() && Ty->isIntOrIntVectorTy())
      return Next;
  }
  return std::nullopt;
}

static bool printsIntegerVector(Instruction &I) {
  CallInst *Call = asPrintfCall(I);
  return Call && findIntegerVector(*Call);
}

static Value *printLanes(LimbBuilder &B, Instruction &I) {
  auto &Call = cast<CallInst>(I);
  Conversion Found = *findIntegerVector(Call);
  StringRef Old = *literalAt(Call.getArgOperand(0)),
            Before = Old.take_front(Found.Whole.data() - Old.data()),
            After = Old.drop_front(Before.size() + Found.Whole.size()),
            Flags = Found.Whole.drop_back(Found.Length.size() + 1),
            Letters = Found.Whole.drop_front(Flags.size()).ltrim("v0123456789");
  unsigned At = Found.valueArgument();
  Value *Vector = Call.getArgOperand(At);
  SmallVector<Value *> Args(Call.arg_begin(), Call.arg_begin() + At);
  std::string Format = Before.str();
  for (unsigned Lane = 0; Lane < laneCount(Vector->getType()); ++Lane) {
    Format += ((Lane ? "," : "") + Flags + Letters).str();
    Args.push_back(
        B.CreateIntCast(B.CreateExtractElement(Vector, B.getInt32(Lane)),
                        B.getIntNTy(std::max(32U, bitsOf(Vector))),
                        StringRef("di").contains(Letters.back())));
  }
  Args.append(Call.arg_begin() + At + 1, Call.arg_end());
  Args[0] = B.CreateGlobalString(Format + After.str(), "legalize.string",
                                 ConstantSpace);
  return B.CreateSExtOrTrunc(
      createCall(B, *declarePrintf(*I.getModule(), Args[0]->getType()), Args),
      I.getType()->isVoidTy() ? B.getInt32Ty() : I.getType());
}

void printLanesOneByOne(Job &J) {
  replaceInstructions(J, printsIntegerVector, printLanes);
}

} // namespace spirv_legalize
