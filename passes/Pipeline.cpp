#include "Pipeline.h"
#include "Lower/Steps.h"
#include "Rewrite/Rewrite.h"

using namespace llvm;

namespace spirv_legalize {

ArrayRef<Step> pipeline() {
  // Each step may make what a later one lowers.
  static constexpr Step Steps[] = {
      {"diagnose", diagnose},
      {"dead-code", removeDeadCode},
      {"host-layout", checkHostLayout},
      {"linkage", lowerLinkage},
      {"panics", lowerPanics},
      {"relative-tables", lowerRelativeTables},
      {"recursion", lowerRecursion},
      {"builtin-variables", lowerBuiltinVariables},
      {"printf-strings", lowerPrintfStrings},
      {"constants", expandConstants},
      {"builtins", lowerBuiltins},
      {"masked-memory", lowerMaskedMemory},
      {"sub-groups", lowerSubGroups},
      {"local-memory", lowerLocalMemory},
      {"traps", lowerTraps},
      {"irreducible-loops", lowerIrreducibleLoops},
      {"freeze", lowerFreeze},
      {"aggregate-parameters", lowerAggregateParameters},
      {"block-operations", lowerBlockOperations},
      {"allocas", lowerAllocas},
      {"atomics", lowerAtomics},
      {"vectors", lowerVectors},
      {"layout", lowerLayout},
      {"float-intrinsics", lowerFloatIntrinsics},
      {"math-intrinsics", lowerMathIntrinsics},
      {"integer-intrinsics", lowerIntegerIntrinsics},
      {"booleans", lowerBooleans},
      {"conversions", lowerConversions},
      {"division", lowerDivision},
      {"long-multiplies", lowerLongMultiplies},
      {"switches", lowerSwitches},
      {"constants", expandConstants},
      {"types", rewriteTypes},
      {"address-spaces", lowerAddressSpaces},
      {"printf-formats", checkPrintfFormats},
      {"pointer-tables", lowerPointerTables},
      {"globals", lowerGlobals},
      {"clean-up", cleanUp},
      {"folds", lowerFolds},
      // The clean-up folds, and may so bring these forms back.
      {"constants", expandConstants},
      {"block-operations", lowerBlockOperations},
      {"mixed-moves", lowerMixedMoves},
      {"vector-selects", lowerVectorSelects},
      {"extended-truncs", lowerExtendedTruncs},
      {"repeated-edges", lowerRepeatedEdges},
      {"carries", lowerCarries},
      {"copy-alignments", lowerCopyAlignments},
      {"barrier-loads", lowerBarrierLoads},
      {"loop-inputs", lowerLoopInputs},
      {"loop-counters", lowerLoopCounters},
      {"allocas", lowerAllocas},
      {"pointer-loads", lowerPointerLoads},
      {"returned-pointers", lowerReturnedPointers},
      {"swap-addresses", lowerSwapAddresses},
      {"printf-calls", gatherPrintfCalls},
      {"verify", verifyLegal},
  };
  return Steps;
}

void runSteps(Job &J, ArrayRef<Step> Steps) {
  for (const Step &Next : Steps)
    if (!J.Diags.failed())
      Next.Run(J);
}

} // namespace spirv_legalize
