// Up to LLVM 22, the back end keeps the result of its module analysis in one
// static object, and clears only a part of it for the next module. It keeps the
// source extensions, and ids of blocks under the addresses of their functions.
// A later function at the same address gets those ids, and the module is
// invalid or branches elsewhere.
//
// LLVM installs no header with that type. The build therefore reads the
// object's size from the library, and the object is made new from a copy of its
// first bytes. That is sound because its empty containers own no memory, and
// any that points into itself is still at the same address.

#include "Emit/Emit.h"
#include <algorithm>

namespace spirv_legalize {

#ifdef SPIRV_LEGALIZE_BACKEND_STATE_BYTES
extern char ModuleAnalysisInfo[SPIRV_LEGALIZE_BACKEND_STATE_BYTES] asm(
    SPIRV_LEGALIZE_BACKEND_STATE);
void destroyModuleAnalysisInfo(void *Object) asm(
    "_ZN4llvm5SPIRV18ModuleAnalysisInfoD2Ev");

void resetBackendState() {
  static const std::string Unused(ModuleAnalysisInfo,
                                  sizeof(ModuleAnalysisInfo));
  destroyModuleAnalysisInfo(ModuleAnalysisInfo);
  std::copy(Unused.begin(), Unused.end(), ModuleAnalysisInfo);
}
#else
void resetBackendState() {}
#endif

} // namespace spirv_legalize
