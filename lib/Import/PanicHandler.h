// A panic in Rust calls the program's `#[panic_handler]`. If that has an
// effect, such as a store to a buffer or a `printf`, it runs before the
// work-item ends. If it has none, the panic and all the code that formats its
// message can go.

#ifndef SPIRV_LEGALIZE_IMPORT_PANICHANDLER_H
#define SPIRV_LEGALIZE_IMPORT_PANICHANDLER_H

#include "Kernel/FailureSite.h"
#include "Kernel/Job.h"
#include "Support/Functions.h"

namespace spirv_legalize {

class PanicHandler {
public:
  /// Panics holds the module's functions that `isPanic` knows.
  PanicHandler(Job &J, const FunctionSet &Panics);

  bool isNeeded() const { return Handler || !Leading.empty(); }

  /// Makes sure that the handler runs for this call of one of the panics, if it
  /// must, and gives that call the site. Returns the instruction that a trap is
  /// to replace.
  llvm::Instruction &runAt(llvm::CallInst &Call, const FailureSite &Site) const;

private:
  Job &J;
  /// Null unless it has an effect. The optimizer may have inlined it.
  llvm::Function *Handler = nullptr;
  /// The panics with a body that leads to such an effect.
  FunctionSet Leading;
};

} // namespace spirv_legalize

#endif
