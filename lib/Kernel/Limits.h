// A module that exceeds one of these limits is refused before any step whose
// work would grow with it.

#ifndef SPIRV_LEGALIZE_KERNEL_LIMITS_H
#define SPIRV_LEGALIZE_KERNEL_LIMITS_H

#include <cstdint>

namespace spirv_legalize {

constexpr unsigned MaxIntegerBits = 4096;
/// A carry-less product takes a step for each bit.
constexpr unsigned MaxCarrylessBits = 256;
constexpr unsigned MaxVectorLanes = 4096;
constexpr unsigned MaxTypeNesting = 64;
/// The 64-bit words of one value in registers.
constexpr uint64_t MaxValueWords = 8192;
/// The size of one variable, global or on the stack.
constexpr uint64_t MaxObjectBytes = uint64_t(1) << 30;

/// What inlining may add to one function.
constexpr uint64_t MaxInlinedInstructions = 500000;

/// An alignment is one word.
constexpr uint64_t MaxAlignment = uint64_t(1) << 31;

/// An instruction holds 65,535 words, of which a composite needs three itself.
constexpr uint64_t MaxCompositeElements = 65532;

/// SPIR-V's universal limits.
constexpr unsigned MaxParameters = 255;
constexpr unsigned MaxSwitchCases = 16383;
constexpr unsigned MaxStructMembers = 16383;
constexpr unsigned MaxGlobalVariables = 65535;

constexpr unsigned MaxCallDepthLimit = 1 << 20;
inline bool isCallDepth(unsigned N) { return N >= 1 && N <= MaxCallDepthLimit; }

/// A larger heap than the second of these lies in the state argument.
constexpr unsigned MinHeapSize = 64, MaxPrivateHeapSize = 1 << 16,
                   MaxHeapSize = 1 << 30;
inline bool isHeapSize(unsigned N) {
  return N >= MinHeapSize && N <= MaxHeapSize;
}

} // namespace spirv_legalize

#endif
