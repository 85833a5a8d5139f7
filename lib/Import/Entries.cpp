// Makes kernels of the functions that `--entry` names, and gives everything
// else internal linkage.

#include "Import/RuntimeNames.h"
#include "Import/SourceABI.h"
#include "Import/Steps.h"
#include "Kernel/Builtins.h"
#include "Kernel/Marks.h"
#include "Support/Signatures.h"
#include "llvm/Demangle/Demangle.h"

using namespace llvm;

namespace spirv_legalize {

/// The symbol of that name, or else those that have it in C++ or Rust.
static SmallVector<Function *> functionsNamed(Module &M, StringRef Name) {
  if (Function *F = M.getFunction(Name); F && !F->isDeclaration())
    return {F};
  SmallVector<Function *> Found;
  for (Function &F : M)
    if (std::string Source = demangle(F.getName().str());
        !F.isDeclaration() &&
        withoutRustHash(StringRef(Source).split('(').first) == Name)
      Found.push_back(&F);
  return Found;
}

/// The first of two parameters that may be the halves of one struct, or null.
/// clang for x86-64 passes a struct of 9 to 16 bytes so, and marks all other
/// numbers and pointers `noundef`. rustc numbers the halves of a pair; those of
/// a slice are a buffer and its length.
static const Argument *findSplitStruct(const Function &F) {
  auto IsFromClang = [](const MDNode *Producer) {
    auto *Name = Producer->getNumOperands()
                     ? dyn_cast_or_null<MDString>(Producer->getOperand(0))
                     : nullptr;
    return Name && Name->getString().contains("clang version");
  };
  const NamedMDNode *Producers = F.getParent()->getNamedMetadata("llvm.ident");
  bool MarksScalars = Producers && all_of(Producers->operands(), IsFromClang) &&
                      SourceABI(F).listLayout() == ListLayout::X86;
  auto IsPiece = [&](const Argument &Parameter) {
    return MarksScalars && !Parameter.hasAttribute(Attribute::NoUndef) &&
           !Parameter.hasByValAttr();
  };
  for (auto [First, Second] :
       zip(F.args(), drop_begin(F.args(), !F.arg_empty())))
    if ((IsPiece(First) && IsPiece(Second)) ||
        (First.getName().ends_with(".0") && Second.getName().ends_with(".1") &&
         !First.getType()->isPointerTy() &&
         First.getName().drop_back() == Second.getName().drop_back()))
      return &First;
  return nullptr;
}

static void makeKernel(Job &J, StringRef Name) {
  SmallVector<Function *> Found = functionsNamed(J.M, Name);
  if (Found.size() != 1)
    return J.Diags.error(
        nullptr,
        "the entry '" + Name +
            (Found.empty() ? "' is not defined" : "' is overloaded"),
        "give the name of one function that is not static, or its symbol");
  Function &F = *Found.front();
  if (!F.getReturnType()->isVoidTy() || F.isVarArg())
    return J.Diags.error(
        &F,
        "the entry '" + Name +
            "' returns a value or is variadic, as no kernel can",
        "give it fixed parameters, and let it write its result to a buffer");
  if (isKernel(F))
    return;
  if (const Argument *Half = findSplitStruct(F))
    return J.Diags.error(&F,
                         "parameters " + Twine(Half->getArgNo()) + " and " +
                             Twine(Half->getArgNo() + 1) + " of the entry '" +
                             Name +
                             "' may be the halves of one struct, which a host "
                             "would pass as one argument",
                         "pass its members one by one, or a pointer to it; a "
                         "struct of more than 16 bytes stays whole");
  J.markRewritten("entry", F.getType());
  F.setName(Name + ".body");
  F.setLinkage(Function::InternalLinkage);
  Function *Kernel = Function::Create(F.getFunctionType(),
                                      Function::ExternalLinkage, Name, J.M);
  Kernel->setCallingConv(CallingConv::SPIR_KERNEL);
  Kernel->setAttributes(F.getAttributes().removeFnAttributes(F.getContext()));
  forwardCall(*Kernel, F);
}

void makeEntries(Job &J) {
  if (J.Target.Entries.empty())
    return;
  for (StringRef Name : J.Target.Entries)
    makeKernel(J, Name);
  for (GlobalValue &Global : J.M.global_values()) {
    auto *F = dyn_cast<Function>(&Global);
    if (Global.isDeclarationForLinker() || Global.hasAppendingLinkage() ||
        (F && isKernel(*F)) || Global.getName().starts_with(StatePrefix))
      continue;
    if (!Global.hasLocalLinkage())
      J.markRewritten("export", Global.getType());
    Global.setLinkage(GlobalValue::InternalLinkage);
    if (auto *Object = dyn_cast<GlobalObject>(&Global))
      Object->setComdat(nullptr);
  }
}

} // namespace spirv_legalize
