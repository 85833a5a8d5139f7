// Aliases, private functions, and kernels that other code calls.

#include "Lower/Steps.h"
#include "Support/Functions.h"
#include "Target/Builtins.h"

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

void lowerLinkage(Job &J) {
  for (GlobalAlias &Alias : make_early_inc_range(J.M.aliases()))
    replaceAlias(J, Alias);
  for (Function &F : J.M) {
    if (F.hasPrivateLinkage() && J.Target.has(Quirk::PrivateLinkage)) {
      J.markRewritten("private linkage", F.getType());
      F.setLinkage(Function::InternalLinkage);
    }
    // SPIR-V forbids a call of an entry point.
    if (isKernel(F) && !F.isDeclaration() && !callsTo(F).empty()) {
      J.markRewritten("called kernel", F.getType());
      moveBehindWrapper(F, ".body");
    }
  }
}

} // namespace spirv_legalize
