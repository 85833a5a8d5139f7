// Replaces the aliases, linkages and address spaces of symbols that SPIR-V
// lacks. A kernel that other code calls gets a copy that is a plain function.

#include "Import/Steps.h"
#include "Kernel/Builtins.h"
#include "Kernel/Device.h"
#include "Kernel/FailureSite.h"
#include "Support/Functions.h"
#include "Support/Signatures.h"

using namespace llvm;

namespace spirv_legalize {

static void replaceAlias(Job &J, GlobalAlias &Alias) {
  J.markRewritten("alias", Alias.getType());
  Constant *Target = Alias.getAliasee();
  Alias.replaceAllUsesWith(Target);
  // Other modules may call the alias, so a function takes its name.
  auto *Callee = dyn_cast<Function>(Target->stripPointerCastsAndAliases());
  if (Callee && !Alias.hasLocalLinkage()) {
    Function *Forwarder = Function::Create(Callee->getFunctionType(),
                                           Alias.getLinkage(), "", J.M);
    Forwarder->takeName(&Alias);
    Forwarder->setCallingConv(Callee->getCallingConv());
    Forwarder->setAttributes(Callee->getAttributes());
    forwardCall(*Forwarder, *Callee);
  }
  Alias.eraseFromParent();
}

/// The emitters know no definition that is only a copy of another module's.
static void keepOwnCopy(Job &J, GlobalObject &Copy) {
  J.markRewritten("available_externally", Copy.getType());
  auto *Variable = dyn_cast<GlobalVariable>(&Copy);
  bool IsShared = Variable && !Variable->isConstant();
  if (IsShared)
    Variable->setInitializer(nullptr);
  Copy.setLinkage(IsShared ? GlobalValue::ExternalLinkage
                           : GlobalValue::InternalLinkage);
}

/// The emitters take these lists, which only guide an optimizer, for tables of
/// pointers.
static void eraseListsOfUsed(Job &J) {
  for (StringRef Name : {"llvm.used", "llvm.compiler.used",
                         "llvm.global.annotations", "llvm.global_dtors"})
    if (GlobalVariable *List = J.M.getNamedGlobal(Name)) {
      J.markRewritten(Name, List->getType());
      List->eraseFromParent();
    }
}

void lowerSymbols(Job &J) {
  // No variable can be generic; only a pointer to it can.
  SmallVector<std::pair<GlobalVariable *, unsigned>> Moves;
  for (GlobalVariable &Global : J.M.globals())
    if (Global.getAddressSpace() == GenericSpace) {
      J.markRewritten("generic global", Global.getValueType());
      Moves.push_back({&Global, GlobalSpace});
    }
  moveGlobals(J.M, Moves);
  eraseListsOfUsed(J);
  bool HasKernel = any_of(J.M, isKernel);
  for (GlobalObject &Global : J.M.global_objects()) {
    Global.removeDeadConstantUsers();
    // HIP marks each file with a byte that nothing reads. Each module that
    // needs a `linkonce` table has its own copy.
    if (isa<GlobalVariable>(Global) && Global.use_empty() &&
        !Global.isDeclaration() &&
        (Global.getName().starts_with("__hip_cuid_") ||
         (HasKernel && Global.hasLinkOnceLinkage())))
      makeInternal(Global);
    if (Global.hasAvailableExternallyLinkage())
      keepOwnCopy(J, Global);
    // SPIR-V has no shared objects to hide from, and the back end would neither
    // export nor import such a symbol.
    if (!Global.hasDefaultVisibility()) {
      J.markRewritten("visibility", Global.getType());
      Global.setVisibility(GlobalValue::DefaultVisibility);
    }
  }
  for (GlobalAlias &Alias : make_early_inc_range(J.M.aliases()))
    replaceAlias(J, Alias);
  for (Function &F : J.M) {
    // SPIR-V forbids a call of an entry point.
    if (isKernel(F) && !F.isDeclaration() && !callsTo(F).empty()) {
      J.markRewritten("called kernel", F.getType());
      moveBehindWrapper(F, ".body");
    }
  }
}

/// SPIR-V has no weak import, so what is still undefined now stays so.
void resolveWeakSymbols(Job &J) {
  for (GlobalObject &Symbol : make_early_inc_range(J.M.global_objects())) {
    auto *F = dyn_cast<Function>(&Symbol);
    if (!Symbol.hasExternalWeakLinkage())
      continue;
    J.markRewritten("weak symbol", Symbol.getType());
    Symbol.setLinkage(GlobalValue::ExternalLinkage);
    if (F ? isProvided(*F) : isInBuiltinVariable(&Symbol))
      continue;
    if (none_of(J.M, isKernel) && !Symbol.use_empty())
      J.Diags.warning(
          nullptr,
          "the weak symbol '" + Symbol.getName() +
              "' is not defined, so its address is null",
          "to use a definition, give its module in the same command");
    if (F)
      for (CallInst *Call : callsTo(*F)) {
        IRBuilder<> B(Call);
        FailureSite::at(*Call, "call of the undefined weak function '" +
                                   abridge(F->getName()) + "'")
            .createTrap(B);
        if (!Call->use_empty())
          Call->replaceAllUsesWith(PoisonValue::get(Call->getType()));
        Call->eraseFromParent();
      }
    Symbol.replaceAllUsesWith(Constant::getNullValue(Symbol.getType()));
    Symbol.eraseFromParent();
  }
}

} // namespace spirv_legalize
