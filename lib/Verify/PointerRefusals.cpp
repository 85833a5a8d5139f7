#include "Verify/PointerRefusals.h"
#include "Kernel/Builtins.h"
#include "Kernel/Device.h"
#include "Kernel/FlatPointers.h"
#include "Kernel/PointerLimits.h"
#include "Kernel/PointerOrigins.h"

using namespace llvm;

namespace spirv_legalize {

static bool mayPointTo(const Job &J, Value *Pointer,
                       function_ref<bool(Value *)> IsWanted) {
  return any_of(PointerOrigins(Pointer, J.Types.ModuleLayout).Found,
                [&](const Origin &From) { return IsWanted(From.Object); });
}

Verdict refusalOfPointerUse(const Job &J, Instruction &I) {
  if (auto *Cast = dyn_cast<AddrSpaceCastInst>(&I);
      Cast && !isa<ConstantData>(I.getOperand(0))) {
    auto [Low, High] =
        std::minmax({Cast->getSrcAddressSpace(), Cast->getDestAddressSpace()});
    // Address space 0 may yet turn out to be the constant one.
    if (Low != PrivateSpace && High <= GenericSpace &&
        (Low == ConstantSpace || High == ConstantSpace))
      return constantSpaceCast();
  }
  auto *Call = dyn_cast<CallInst>(&I);
  Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  if (!Callee || !Callee->isDeclaration() || Callee->isIntrinsic())
    return std::nullopt;
  if (asPrintfCall(I)) {
    unsigned Space = I.getOperand(0)->getType()->getPointerAddressSpace();
    if (!J.Target.supports(Feature::RelaxedPrintf) && Space != ConstantSpace &&
        (Space != PrivateSpace || mayPointTo(J, I.getOperand(0), [](Value *V) {
           return isa<AllocaInst>(V);
         })))
      return variableFormat();
    return std::nullopt;
  }
  for (Use &Arg : Call->args())
    if (Arg->getType() == PointerType::get(I.getContext(), PrivateSpace) &&
        !Call->isByValArgument(Arg.getOperandNo()) &&
        mayPointTo(J, Arg, isMisplaced))
      return globalPassedAsPrivate();
  return std::nullopt;
}

} // namespace spirv_legalize
