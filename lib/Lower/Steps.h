// The steps that lower a construct to simpler IR, which may still use any
// width. Each is in the file of its name.

#ifndef SPIRV_LEGALIZE_LOWER_STEPS_H
#define SPIRV_LEGALIZE_LOWER_STEPS_H

#include "Target/Job.h"

namespace spirv_legalize {

void diagnose(Job &J);
void removeDeadCode(Job &J);
void expandConstants(Job &J);
void lowerLinkage(Job &J);
void lowerPanics(Job &J);
void lowerRelativeTables(Job &J);
void lowerRecursion(Job &J);
void lowerBuiltins(Job &J);
void lowerBuiltinVariables(Job &J);
void lowerPrintfStrings(Job &J);
void checkPrintfFormats(Job &J);
void checkHostLayout(Job &J);
void lowerMaskedMemory(Job &J);
void lowerSubGroups(Job &J);
void lowerLocalMemory(Job &J);
void lowerTraps(Job &J);
void lowerIrreducibleLoops(Job &J);
void lowerAggregateParameters(Job &J);
void lowerFreeze(Job &J);
void lowerBlockOperations(Job &J);
void lowerAllocas(Job &J);
void lowerAtomics(Job &J);
void lowerVectors(Job &J);
void lowerLayout(Job &J);
void lowerFloatIntrinsics(Job &J);
void lowerMathIntrinsics(Job &J);
void lowerIntegerIntrinsics(Job &J);
void lowerBooleans(Job &J);
void lowerConversions(Job &J);
void lowerDivision(Job &J);
void lowerLongMultiplies(Job &J);
void lowerSwitches(Job &J);

// These follow the type rewrite, and make legal types only.
void lowerAddressSpaces(Job &J);
void lowerPointerTables(Job &J);
void lowerGlobals(Job &J);
void cleanUp(Job &J);
void lowerFolds(Job &J);
void lowerBarrierLoads(Job &J);
void lowerCopyAlignments(Job &J);
void lowerLoopCounters(Job &J);
void lowerLoopInputs(Job &J);
void lowerMixedMoves(Job &J);
void lowerPointerLoads(Job &J);
void lowerReturnedPointers(Job &J);
void lowerSwapAddresses(Job &J);
void lowerVectorSelects(Job &J);
void lowerExtendedTruncs(Job &J);
void lowerRepeatedEdges(Job &J);
void lowerCarries(Job &J);
void gatherPrintfCalls(Job &J);
void verifyLegal(Job &J);

/// The metadata on a freeze that only hides a loop counter.
constexpr llvm::StringLiteral CounterMark = "legalize.counter";

// What the steps can lower; `diagnose` refuses the rest.
bool isDroppedHint(llvm::Intrinsic::ID Id);
bool isLoweredMaskedAccess(const llvm::Instruction &I);
bool isLoweredSubGroupCall(const llvm::CallInst &Call);
bool isLoweredIntegerIntrinsic(llvm::Intrinsic::ID Id);
bool isLoweredFloatIntrinsic(llvm::Intrinsic::ID Id);
bool isLoweredVectorIntrinsic(llvm::Intrinsic::ID Id);

} // namespace spirv_legalize

#endif
