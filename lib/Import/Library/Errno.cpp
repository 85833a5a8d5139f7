#include "Import/Library/Errno.h"
#include "Import/RuntimeNames.h"
#include "Support/Functions.h"

using namespace llvm;

namespace spirv_legalize {

/// These are the same on all the hosts that have `__errno_location`.
enum : unsigned {
  NoError = 0,
  NoMemory = 12,
  DomainError = 33,
  RangeError = 34
};

static bool isMathFunction(StringRef Name, ArrayRef<StringRef> Stems) {
  return any_of(Stems, [&](StringRef Stem) {
    return Name.starts_with(Stem) &&
           is_contained({"", "f", "l", "f128"}, Name.substr(Stem.size()));
  });
}

/// A NaN that no argument explains is an error of the domain. An infinity that
/// none explains is one of the range, and so is a result too small for its
/// type.
static Value *errorOfMath(IRBuilderBase &B, CallInst &Call, StringRef Name) {
  auto Any = [&](FPClassTest Class) {
    Value *Found = B.getFalse();
    for (Value *Arg : Call.args())
      if (Arg->getType()->isFloatingPointTy())
        Found = B.CreateOr(B.createIsFPClass(Arg, Class), Found);
    return Found;
  };
  Value *IsOutOfRange = B.createIsFPClass(&Call, fcInf);
  if (isMathFunction(Name, {"erfc", "exp", "exp10", "exp2", "ldexp", "pow",
                            "scalbln", "scalbn", "tgamma"})) {
    Value *IsLost = B.createIsFPClass(&Call, fcZero);
    IsLost =
        B.CreateAnd(IsLost, B.createIsFPClass(Call.getArgOperand(0), ~fcZero));
    IsOutOfRange = B.CreateOr(IsOutOfRange, IsLost);
  }
  IsOutOfRange = B.CreateAnd(IsOutOfRange, B.CreateNot(Any(fcInf)));
  Value *Error =
      B.CreateSelect(IsOutOfRange, B.getInt32(RangeError), B.getInt32(NoError));
  Error = B.CreateSelect(B.createIsFPClass(&Call, fcNan),
                         B.getInt32(DomainError), Error);
  return B.CreateSelect(Any(fcNan), B.getInt32(NoError), Error);
}

/// `realloc` gives null for a size of 0 too.
static Value *errorOfAllocation(IRBuilderBase &B, CallInst &Call) {
  Value *IsFull = B.CreateIsNull(&Call);
  for (Value *Arg : Call.args())
    if (Arg->getType()->isIntegerTy())
      IsFull = B.CreateAnd(IsFull, B.CreateIsNotNull(Arg));
  return B.CreateSelect(IsFull, B.getInt32(NoMemory), B.getInt32(NoError));
}

void setErrnoAfterCalls(Function &Declared, FunctionCallee Location) {
  Type *Ty = Declared.getReturnType();
  bool IsMath = Ty->isFloatingPointTy() &&
                !isMathFunction(Declared.getName(), {"fma", "logb"});
  if (!IsMath && !(Ty->isPointerTy() && isAllocation(Declared)))
    return;
  for (CallInst *Call : callsTo(Declared)) {
    // This is a call under -fno-math-errno.
    if (Call->doesNotAccessMemory() || Call->getCalledFunction() != &Declared)
      continue;
    IRBuilder<> B(Call->getNextNode());
    Value *Error = IsMath ? errorOfMath(B, *Call, Declared.getName())
                          : errorOfAllocation(B, *Call);
    CallInst *Place = B.CreateCall(Location);
    Place->setCallingConv(CallingConv::SPIR_FUNC);
    Value *Old = B.CreateLoad(B.getInt32Ty(), Place);
    B.CreateStore(B.CreateSelect(B.CreateIsNull(Error), Old, Error), Place);
  }
}

} // namespace spirv_legalize
