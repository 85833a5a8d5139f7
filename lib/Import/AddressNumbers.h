// Gives the address spaces of another numbering the numbers of OpenCL. With
// the stack in space 5, for example,
//
//   %a = alloca i32, addrspace(5)
//   %p = addrspacecast ptr addrspace(5) %a to ptr
//
// becomes `%a = alloca i32`. Functions move to space 0, as in SPIR-V.

#ifndef SPIRV_LEGALIZE_IMPORT_ADDRESSNUMBERS_H
#define SPIRV_LEGALIZE_IMPORT_ADDRESSNUMBERS_H

#include "Support/Diagnostics.h"
#include "llvm/IR/Module.h"
#include <map>

namespace spirv_legalize {

/// From the module's numbers to OpenCL's.
using SpaceNumbers = std::map<unsigned, unsigned>;

/// Fails, and changes nothing, where the program could see that a pointer has
/// another size afterwards.
bool renumberAddressSpaces(llvm::Module &M, const SpaceNumbers &Numbers,
                           Diagnostics &Diags);

} // namespace spirv_legalize

#endif
