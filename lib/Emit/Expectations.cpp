#include "Emit/Expectations.h"
#include "Kernel/Builtins.h"
#include "Kernel/Device.h"
#include "Kernel/Marks.h"
#include "Kernel/OptionalFeatures.h"
#include "Kernel/Profile.h"
#include "Support/Diagnostics.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace spirv_legalize {

void Expectations::noteSymbols(const Module &M) {
  for (const GlobalValue &Global : M.global_values())
    Symbols.insert(Global.getName());
}

/// OpenCL allows these an error, unless a build option forbids it.
static bool mustRoundCorrectly(Instruction &I) {
  auto *Call = dyn_cast<CallInst>(&I);
  return (I.getOpcode() == Instruction::FDiv ||
          (Call && Call->getIntrinsicID() == Intrinsic::sqrt)) &&
         I.getType()->getScalarType()->isFloatTy() &&
         !I.getMetadata(LLVMContext::MD_fpmath) && !I.hasApproxFunc();
}

static std::string describeArgument(const Argument &Parameter) {
  const Function &Kernel = *Parameter.getParent();
  const DataLayout &DL = Kernel.getParent()->getDataLayout();
  Type *Ty = Parameter.hasByValAttr() ? Parameter.getParamByValType()
                                      : Parameter.getType();
  if (Kernel.getMetadata(StateMark) &&
      Parameter.getArgNo() + 1 == Kernel.arg_size())
    return "the state argument";
  if (Ty->isTargetExtTy())
    return Ty->getTargetExtName().str();
  if (Ty->isPointerTy() && !Parameter.hasByValAttr())
    return Ty->getPointerAddressSpace() == LocalSpace      ? "local memory"
           : Ty->getPointerAddressSpace() == ConstantSpace ? "a constant buffer"
                                                           : "a buffer";
  uint64_t Size = DL.getTypeAllocSize(Ty);
  return "a value of " + std::to_string(Size) +
         (Size == 1 ? " byte" : " bytes") +
         (Ty->isAggregateType() ? "" : ", " + describe(Ty));
}

void Expectations::noteCalls(Module &M, const Options &Opts) {
  for (Function &Kernel : make_filter_range(M, isKernel))
    for (Argument &Parameter : Kernel.args())
      Arguments +=
          ("argument " + Twine(Parameter.getArgNo()) + " of '" +
           Kernel.getName() + "': " + describeArgument(Parameter) + "\n")
              .str();
  if (GlobalValue *Found = findBeyondMesa(M))
    BeyondMesa = ("'" + Found->getName() +
                  (isa<Function>(Found) ? "' has a generic pointer"
                                        : "' is a variable in global memory"))
                     .str();
  // Intel's drivers define many builtins under the names that call them.
  if (!Profile(Opts).runsOnlyOn(
          {Driver::None, Driver::IntelGPU, Driver::IntelCPU}))
    for (Function &F : M)
      if (isBuiltin(F) && !F.use_empty())
        Builtins.insert(F.getName());
  for (Function &F : M)
    for (Instruction &I : instructions(F)) {
      Atomics += I.isAtomic() || describeCall(I).Kind == BuiltinKind::Atomic;
      if (ExactDivider.empty() && mustRoundCorrectly(I))
        ExactDivider = F.getName();
      for (Value *Operand : I.operands())
        if (isa<GlobalValue>(Operand))
          Callers.try_emplace(Operand->getName(), F.getName());
    }
}

} // namespace spirv_legalize
