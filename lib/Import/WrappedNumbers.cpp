// SYCL's `half` and `bfloat16` are classes around a number, and its headers
// give them to SPIR-V's collectives as they are. clang passes such a class
// through memory, which no instruction takes. So the call gets the number
// itself.

#include "Import/Steps.h"
#include "Kernel/BuiltinCalls.h"
#include "Kernel/Replace.h"
#include "Support/Functions.h"

using namespace llvm;

namespace spirv_legalize {

/// Null unless Ty is a struct of one number, or of one such struct.
static Type *numberIn(Type *Ty) {
  if (!Ty || !Ty->isStructTy() || Ty->getStructNumElements() != 1)
    return nullptr;
  Type *Member = Ty->getStructElementType(0);
  return Member->isFloatingPointTy() || Member->isIntegerTy()
             ? Member
             : numberIn(Member);
}

static bool givesWrappedNumber(Instruction &I) {
  BuiltinInfo Info = describeCall(I);
  return Info.IsSpirv && Info.Kind == BuiltinKind::Collective &&
         cast<CallInst>(I).hasStructRetAttr() &&
         numberIn(cast<CallInst>(I).getParamStructRetType(0));
}

static Value *callOnNumbers(LimbBuilder &B, Instruction &I) {
  auto &Old = cast<CallInst>(I);
  Module &M = *I.getModule();
  SmallVector<Value *> Args;
  for (Use &Arg : drop_begin(Old.args())) {
    Type *Number = numberIn(Old.getParamByValType(Arg.getOperandNo()));
    Args.push_back(Number ? B.CreateLoad(Number, Arg) : Arg.get());
  }
  SmallVector<Type *> Params(map_range(Args, std::mem_fn(&Value::getType)));
  auto *Ty =
      FunctionType::get(numberIn(Old.getParamStructRetType(0)), Params, false);
  std::unique_ptr<Function> Plain(Function::Create(
      Ty, Function::ExternalLinkage, 0, displayName(*calleeOf(I))));
  auto *Callee = cast<Function>(
      M.getOrInsertFunction(mangledNameOf(*Plain), Ty).getCallee());
  Callee->setCallingConv(CallingConv::SPIR_FUNC);
  Callee->setConvergent();
  B.CreateStore(createCall(B, *Callee, Args), Old.getArgOperand(0));
  return nullptr;
}

void unwrapNumbers(Job &J) {
  replaceInstructions(J, givesWrappedNumber, callOnNumbers);
}

} // namespace spirv_legalize
