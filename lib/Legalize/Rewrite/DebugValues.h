// Describes variables of illegal types by their limbs.

#ifndef SPIRV_LEGALIZE_LEGALIZE_REWRITE_DEBUGVALUES_H
#define SPIRV_LEGALIZE_LEGALIZE_REWRITE_DEBUGVALUES_H

#include "Legalize/Rewrite/ValueTable.h"
#include "Support/Compat.h"

namespace spirv_legalize {

bool hasIllegalLocation(const compat::DebugValue &Record,
                        const Legality &Types);

/// An integer becomes fragments; any other illegal value becomes unknown.
void rewriteDebugValues(llvm::Function &F, const LeafLayout &Layout,
                        ValueTable &Values);

} // namespace spirv_legalize

#endif
