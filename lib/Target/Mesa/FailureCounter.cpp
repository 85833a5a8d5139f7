// Mesa has no variables in global memory, and aborts the host when `printf` has
// written more than 1 MiB. Without a count of the printed failures, a launch
// could only be silent or risk that abort.
//
// Mesa does keep a kernel's constants in an ordinary buffer, whose addresses
// are global ones (`create_nir_constant_buffer` in rusticl). So there the count
// is a constant that the kernel writes. It does so only after a failure.
//
// The other drivers fold the choice, and keep the variable. That loses its
// initializer, which Mesa would reject even in dead code. They fill it with
// zeros.

#include "Kernel/BuiltinCalls.h"
#include "Kernel/Device.h"
#include "Kernel/Marks.h"
#include "Target/Mesa/MesaAddresses.h"
#include "Target/Steps.h"

using namespace llvm;

namespace spirv_legalize {

void moveFailureCounter(Job &J) {
  // Narrower limbs are only for tests on the host.
  if (J.Target.LimbBits < 32)
    return;
  for (GlobalVariable &Counter : make_early_inc_range(J.M.globals())) {
    if (!Counter.getMetadata(FailureCountMark) ||
        isa<UndefValue>(Counter.getInitializer()))
      continue;
    auto *InConstants = new GlobalVariable(
        J.M, Counter.getValueType(), true, GlobalValue::InternalLinkage,
        Counter.getInitializer(), Counter.getName() + ".mesa", &Counter,
        GlobalValue::NotThreadLocal, ConstantSpace);
    InConstants->setAlignment(Counter.getAlign());
    Counter.setInitializer(UndefValue::get(Counter.getValueType()));
    for (Use *U : to_vector(make_pointer_range(Counter.uses()))) {
      auto &Access = *cast<Instruction>(U->getUser());
      J.markRewritten(Access);
      IRBuilder<NoFolder> B(&Access);
      // Mesa's optimizer hangs if it sees a constant pointer become a global
      // one.
      Value *Zero = createOpaqueZero(B, J.Types.indexType());
      Value *Number =
          B.CreateXor(B.CreatePtrToInt(InConstants, J.Types.indexType()), Zero);
      *U = B.CreateSelect(createIsNotMesa(B), &Counter,
                          B.CreateIntToPtr(Number, Counter.getType()));
    }
  }
}

} // namespace spirv_legalize
