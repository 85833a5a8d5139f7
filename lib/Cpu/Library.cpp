// A function of the C library that the module only declares gets a body. So do
// OpenCL's work-item functions under their plain names, which C can declare.

#include "Cpu/Library.h"
#include "Cpu/Runtime.h"
#include "Cpu/Steps.h"
#include "Support/Functions.h"
#include "Target/Builtins.h"
#include "Target/Device.h"
#include "WorkGroup/GroupShare.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace spirv_legalize {

std::string shapeOf(const Function &F) {
  std::string Shape;
  for (Type *Ty : F.getFunctionType()->subtypes())
    Shape += Ty->isPointerTy()         ? 'p'
             : Ty->isIntegerTy()       ? 'i'
             : Ty->isFloatingPointTy() ? 'f'
             : Ty->isVoidTy()          ? 'v'
                                       : '?';
  return F.isVarArg() ? Shape + '.' : Shape;
}

static Value *emitWorkItemFunction(const Job &J, IRBuilderBase &B,
                                   Function &F) {
  StringRef Name = F.getName();
  std::string Shape = shapeOf(F);
  if (Name == "get_work_dim" && Shape == "i")
    return callBuiltin(B, Name, B.getInt32Ty(), {});
  bool IsQuery =
      Shape == "ii" &&
      is_contained({"get_global_id", "get_global_offset", "get_global_size",
                    "get_group_id", "get_local_id", "get_local_size",
                    "get_num_groups"},
                   Name);
  if (!IsQuery && (Name != "barrier" || Shape != "vi"))
    return nullptr;
  return IsQuery ? callBuiltin(B, Name, J.Types.indexType(),
                               B.CreateZExtOrTrunc(F.getArg(0), B.getInt32Ty()))
                 : createBarrier(B, /*WithGlobal=*/true);
}

/// The optimizer makes these of printf.
static void restorePrintf(Job &J, StringRef Name, StringRef Shape,
                          StringRef Format) {
  Function *F = J.M.getFunction(Name);
  if (!F || !F->isDeclaration() || shapeOf(*F) != Shape)
    return;
  for (CallInst *Call : callsTo(*F)) {
    J.markRewritten(*Call);
    IRBuilder<> B(Call);
    Value *Text =
              B.CreateGlobalString(Format, "legalize.string", ConstantSpace),
          *Arg = Call->getArgOperand(0);
    Value *Status =
        createCall(B, *declarePrintf(J.M, Text->getType()), {Text, Arg});
    Call->replaceAllUsesWith(B.CreateSExtOrTrunc(
        Arg->getType()->isPointerTy() ? Status : Arg, Call->getType()));
    Call->eraseFromParent();
  }
}

/// Only dynamic_cast and a catch read the tables of C++'s type information.
static void defineTypeTables(Job &J) {
  for (GlobalVariable &Table : J.M.globals())
    if (Table.isDeclaration() &&
        Table.getName().starts_with("_ZTVN10__cxxabiv1")) {
      J.markRewritten("type information", Table.getValueType());
      Table.setInitializer(Constant::getNullValue(Table.getValueType()));
      Table.setLinkage(GlobalValue::InternalLinkage);
      Table.setConstant(true);
    }
}

void defineLibrary(Job &J) {
  restorePrintf(J, "puts", "ip", "%s\n");
  restorePrintf(J, "putchar", "ii", "%c");
  defineTypeTables(J);
  // With no allocation, only null is ever freed.
  bool Allocates = any_of(
      J.M, [](Function &F) { return !F.use_empty() && isAllocation(F); });
  for (Function *F : to_vector(make_pointer_range(J.M))) {
    if (isProvided(*F) || F->use_empty())
      continue;
    IRBuilder<> B(BasicBlock::Create(J.M.getContext(), "", F));
    Value *Result = emitStringFunction(B, *F);
    Result = Result ? Result : emitMathFunction(B, *F);
    Result = Result ? Result : emitWorkItemFunction(J, B, *F);
    if (!Result) {
      F->getEntryBlock().eraseFromParent();
      if (Allocates || !isDeallocation(*F))
        continue;
      B.SetInsertPoint(BasicBlock::Create(J.M.getContext(), "", F));
    }
    Type *Ty = F->getReturnType();
    B.CreateRet(Ty->isVoidTy()      ? nullptr
                : Ty->isIntegerTy() ? B.CreateZExtOrTrunc(Result, Ty)
                : Ty->isPointerTy() ? B.CreateAddrSpaceCast(Result, Ty)
                                    : Result);
    J.markRewritten("library function", Ty);
    J.markChanged(*F);
    F->setName("legalize." + F->getName());
    F->setLinkage(Function::InternalLinkage);
    F->setSubprogram(nullptr);
    F->setAttributes(F->getAttributes().removeFnAttributes(F->getContext()));
    // A wrapper of one operation gives way to it, so that messages name the
    // user's line.
    if (F->size() == 1)
      for (CallInst *Call : callsTo(*F)) {
        J.markChanged(*Call->getFunction());
        InlineFunctionInfo Info;
        if (Call->getCalledFunction())
          InlineFunction(*Call, Info, false, nullptr, false);
      }
  }
}

} // namespace spirv_legalize
