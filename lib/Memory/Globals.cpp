// A global whose type or initializer the emitters mishandle becomes plain
// storage with the same bytes.

#include "Kernel/Builtins.h"
#include "Kernel/Constants.h"
#include "Kernel/Device.h"
#include "Kernel/Limits.h"
#include "Kernel/Marks.h"
#include "Kernel/PointerLimits.h"
#include "Kernel/Storage.h"
#include "Memory/ByteWriter.h"
#include "Memory/Steps.h"
#include "Support/Functions.h"

using namespace llvm;

namespace spirv_legalize {

static bool isMishandled(const Profile &Target, const Constant *Initializer) {
  if (isa<UndefValue>(Initializer) ||
      containsConstant(Initializer,
                       [](const Constant *C) { return isa<Function>(C); }))
    return false;
  return containsConstant(Initializer, [&](const Constant *C) {
    Type *Ty = C->getType();
    return isa<ConstantExpr>(C) || isMishandledMember(Target, C) ||
           Ty->getNumContainedTypes() > MaxStructMembers ||
           (Ty->isArrayTy() &&
            Ty->getArrayNumElements() > MaxCompositeElements &&
            !C->isNullValue());
  });
}

/// The translator guesses what a pointer in an aggregate leads to, and not
/// alike for a variable and its initializer.
static bool getsOtherPointerTypes(const Profile &Target,
                                  const GlobalVariable &Variable) {
  Type *Ty = Variable.getValueType();
  return Variable.hasInitializer() && holdsPointer(Ty) &&
         !containsConstant(
             Variable.getInitializer(),
             [](const Constant *C) { return isa<GlobalValue>(C); }) &&
         !Ty->isPointerTy() && Target.suffers(Fault::NullTables);
}

static void useStorage(Job &J, GlobalVariable &Old) {
  const DataLayout &DL = J.Types.ModuleLayout;
  J.markRewritten("global", Old.getValueType());
  Align Alignment = Old.getPointerAlignment(DL);
  ArrayType *Storage = storageFor(J.Types, Old.getValueType(), Alignment);
  Constant *Contents = Old.hasInitializer() ? Old.getInitializer() : nullptr;
  if (isa_and_nonnull<UndefValue>(Contents)) {
    Contents = UndefValue::get(Storage);
  } else if (Contents && Contents->isNullValue()) {
    Contents = Constant::getNullValue(Storage);
  } else if (Contents) {
    ByteWriter Writer(DL, J.Types.DeviceLayout.getTypeAllocSize(Storage));
    if (!Writer.write(Contents, 0))
      return J.Diags.error(&Old, computedAddress());
    Contents = Writer.asArray(cast<IntegerType>(Storage->getElementType()), 0,
                              Storage->getNumElements());
  }
  Old.replaceAllUsesWith(
      recreateGlobal(Old, Contents ? Contents->getType() : Storage, Contents,
                     Old.getAddressSpace()));
  Old.eraseFromParent();
}

/// The emitters would leave the initializer out, and drivers take such a
/// variable for an import.
static void defineContents(Job &J) {
  for (GlobalVariable &Variable : J.M.globals())
    if (Variable.hasInitializer() && !Variable.getMetadata(FailureCountMark) &&
        isa<UndefValue>(Variable.getInitializer()) &&
        is_contained({GlobalSpace, ConstantSpace},
                     Variable.getAddressSpace())) {
      J.markRewritten("undefined global", Variable.getValueType());
      Variable.setInitializer(withoutUndef(Variable.getInitializer()));
    }
}

void lowerGlobals(Job &J) {
  defineContents(J);
  for (GlobalVariable &Variable : make_early_inc_range(J.M.globals()))
    if (!Variable.getName().starts_with("llvm.") &&
        Variable.getSection() != "llvm.metadata" &&
        !isInBuiltinVariable(&Variable) &&
        (!J.Types.isPortable(Variable.getValueType()) ||
         getsOtherPointerTypes(J.Target, Variable) ||
         (Variable.hasInitializer() &&
          isMishandled(J.Target, Variable.getInitializer()))))
      useStorage(J, Variable);
}

} // namespace spirv_legalize
