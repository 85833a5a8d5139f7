// What OpenCL's pointers cannot do. The verifier reports these early, beside
// the user's own instruction. The memory stage gives the same reasons for what
// shows only after the type rewrite.

#ifndef SPIRV_LEGALIZE_KERNEL_POINTERLIMITS_H
#define SPIRV_LEGALIZE_KERNEL_POINTERLIMITS_H

#include "Support/Diagnostics.h"

namespace spirv_legalize {

inline Refusal constantSpaceCast() {
  return {"a pointer to constant memory cannot be cast to or from another "
          "address space",
          "put the data in address space 1"};
}

inline Refusal globalPassedAsPrivate() {
  return {"a pointer that may lead to a global is passed as a private one, to "
          "a function that is not in this module",
          "copy the data to a local variable first, or link the modules before "
          "legalizing them"};
}

inline Refusal variableFormat() {
  return {
      "the format of printf is not a constant string",
      "use a literal, or enable SPV_EXT_relaxed_printf_string_address_space"};
}

inline Refusal computedAddress() {
  return {
      "the initializer computes with an address, which only the device knows",
      "compute the value in the kernel"};
}

} // namespace spirv_legalize

#endif
