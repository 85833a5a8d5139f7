#include "Support/Signatures.h"
#include "Support/Functions.h"
#include "llvm/IR/AttributeMask.h"

using namespace llvm;

namespace spirv_legalize {

/// The body still uses Old's arguments, and calls still name Old.
static Function *moveToNewFunction(Function &Old, FunctionType *Ty) {
  Function *New = Function::Create(Ty, Old.getLinkage(), Old.getAddressSpace(),
                                   "", Old.getParent());
  auto &List = Old.getParent()->getFunctionList();
  List.splice(Old.getIterator(), List, New->getIterator());
  New->copyAttributesFrom(&Old);
  New->setComdat(Old.getComdat());
  New->copyMetadata(&Old, 0);
  Old.clearMetadata();
  New->takeName(&Old);
  New->splice(New->begin(), &Old);
  for (auto [From, To] : zip(Old.args(), New->args()))
    To.takeName(&From);
  return New;
}

SignatureChange::SignatureChange(Function &F, FunctionType *Ty)
    : Old(F), New(*moveToNewFunction(F, Ty)), Calls(callsTo(F)) {
  assert(Old.arg_size() <= New.arg_size() && "a parameter would be lost");
  for (auto [From, To] : zip_first(Old.args(), New.args())) {
    if (From.getType() == To.getType())
      From.replaceAllUsesWith(&To);
    else
      Retyped.push_back({&From, &To});
  }
  New.setAttributes(withoutRetyped(Old.getAttributes()));
  Old.replaceAllUsesWith(&New);
}

AttributeList SignatureChange::withoutRetyped(AttributeList Attributes) const {
  LLVMContext &Context = New.getContext();
  for (Argument *Parameter : make_first_range(Retyped))
    Attributes =
        Attributes.removeParamAttributes(Context, Parameter->getArgNo());
  if (Old.getReturnType() == New.getReturnType())
    return Attributes;
  for (unsigned At = 0; At < Old.arg_size(); ++At)
    Attributes =
        Attributes.removeParamAttribute(Context, At, Attribute::Returned);
  return Attributes.removeAttributesAtIndex(Context,
                                            AttributeList::ReturnIndex);
}

CallInst *SignatureChange::recreateCall(IRBuilderBase &B, CallInst &Call,
                                        ArrayRef<Value *> Args) const {
  CallInst *Replacement = B.CreateCall(&New, Args);
  Replacement->setCallingConv(Call.getCallingConv());
  Replacement->setAttributes(withoutRetyped(Call.getAttributes()));
  Replacement->setDebugLoc(Call.getDebugLoc());
  return Replacement;
}

void forwardCall(Function &F, Function &Callee) {
  IRBuilder<> B(BasicBlock::Create(F.getContext(), "", &F));
  CallInst *Call =
      B.CreateCall(&Callee, SmallVector<Value *>(make_pointer_range(F.args())));
  Call->setCallingConv(Callee.getCallingConv());
  Call->setAttributes(F.getAttributes().removeFnAttributes(F.getContext()));
  B.CreateRet(F.getReturnType()->isVoidTy() ? nullptr : Call);
}

Function *moveBehindWrapper(Function &F, StringRef Suffix) {
  SmallVector<CallInst *> Calls = callsTo(F);
  Function *Body = moveToNewFunction(F, F.getFunctionType());
  F.takeName(Body);
  Body->setName(F.getName() + Suffix);
  makeInternal(*Body);
  Body->setCallingConv(CallingConv::SPIR_FUNC);
  // A kernel's metadata stays with the kernel, and debug info with the code.
  DISubprogram *Source = Body->getSubprogram();
  F.copyMetadata(Body, 0);
  F.setSubprogram(nullptr);
  Body->clearMetadata();
  Body->setSubprogram(Source);

  for (auto [From, To] : zip_equal(F.args(), Body->args()))
    From.replaceAllUsesWith(&To);
  forwardCall(F, *Body);
  for (CallInst *Call : Calls) {
    Call->setCalledFunction(Body);
    Call->setCallingConv(CallingConv::SPIR_FUNC);
  }
  return Body;
}

bool isOnlyCalled(Function &F) {
  return !F.isDeclaration() && F.getCallingConv() != CallingConv::SPIR_KERNEL &&
         !F.isVarArg() && !F.hasAddressTaken() && !F.use_empty();
}

Function &internalBodyOf(Function &F) {
  if (F.hasLocalLinkage())
    return F;
  Function *Body = moveBehindWrapper(F, ".body");
  F.removeFnAttr(Attribute::OptimizeNone);
  F.removeFnAttr(Attribute::NoInline);
  return *Body;
}

} // namespace spirv_legalize
