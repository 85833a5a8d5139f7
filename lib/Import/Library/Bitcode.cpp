#include "Import/Library/Bitcode.h"
#include "Import/SourceABI.h"
#include "Kernel/Builtins.h"
#include "Support/Functions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Linker/Linker.h"

using namespace llvm;

namespace spirv_legalize {

std::unique_ptr<Module> readLibrary(LibraryPart Part, const Module &For) {
  static constexpr unsigned char Base[] = {
#include "Base.inc"
  };
  static constexpr unsigned char Hosted[] = {
#include "Hosted.inc"
  };
  static constexpr unsigned char Heap[] = {
#include "Heap.inc"
  };
  const ArrayRef<unsigned char> Parts[] = {Base, Hosted, Heap};
  std::unique_ptr<Module> Library = cantFail(getLazyBitcodeModule(
      {toStringRef(Parts[unsigned(Part)]), "runtime"}, For.getContext()));
  cantFail(Library->materializeMetadata());
  for (NamedMDNode &Node : make_early_inc_range(Library->named_metadata()))
    Node.eraseFromParent();
  // Its variadic functions have the `va_list` of x86-64.
  if (Part == LibraryPart::Hosted)
    recordSource(*Library);
  Library->setDataLayout(For.getDataLayout());
  Library->setTargetTriple(For.getTargetTriple());
  return Library;
}

SmallVector<Function *> linkNeeded(Job &J, std::unique_ptr<Module> Library) {
  DenseSet<const Value *> Defined;
  StringSet<> Declared;
  for (GlobalValue &Global : J.M.global_values())
    if (Global.isDeclaration())
      Declared.insert(Global.getName());
    else
      Defined.insert(&Global);
  Linker::linkModules(J.M, std::move(Library), Linker::LinkOnlyNeeded);
  SmallVector<Function *> Linked;
  for (GlobalValue &Global : J.M.global_values()) {
    if (Global.isDeclaration() || Defined.count(&Global))
      continue;
    Global.setLinkage(GlobalValue::InternalLinkage);
    if (auto *Object = dyn_cast<GlobalObject>(&Global))
      Object->setComdat(nullptr);
    if (auto *F = dyn_cast<Function>(&Global))
      Linked.push_back(F);
  }
  for (Function *F : Linked) {
    J.markChanged(*F);
    dropHostAttributes(*F);
    for (User *By : F->users())
      if (auto *Call = dyn_cast<CallBase>(By);
          Call && Call->getCalledOperand() == F)
        Call->setCallingConv(CallingConv::SPIR_FUNC);
    for (Instruction &I : instructions(*F))
      if (Function *Callee = calleeOf(I)) {
        if (Callee->isDeclaration() && !Declared.contains(Callee->getName()))
          dropHostAttributes(*Callee);
        else if (Callee->isDeclaration() || Defined.count(Callee))
          cast<CallInst>(I).setCallingConv(Callee->getCallingConv());
      }
  }
  return Linked;
}

void answerLibrary(Module &M, StringRef Question, int64_t Answer) {
  for (CallInst *Call : callsTo(M, Question)) {
    Call->replaceAllUsesWith(ConstantInt::getSigned(Call->getType(), Answer));
    Call->eraseFromParent();
  }
}

bool willHaveKernel(const Job &J) {
  return !J.Target.Entries.empty() || any_of(J.M, isKernel);
}

} // namespace spirv_legalize
