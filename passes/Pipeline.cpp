#include "Pipeline.h"
#include "Flatten/Steps.h"
#include "Import/Steps.h"
#include "Kernel/DeadCode.h"
#include "Kernel/State.h"
#include "Legalize/Steps.h"
#include "Memory/Steps.h"
#include "Target/Steps.h"
#include "Verify/Steps.h"
#include "WorkGroup/Steps.h"

using namespace llvm;

namespace spirv_legalize {

namespace {

/// Where a row of the fault table runs.
enum class Stage { WorkGroup, Lower, CleanUp, Last };

class StepList {
public:
  void add(StringRef Name, void (*Run)(Job &),
           std::optional<Fault> Avoids = std::nullopt) {
    Steps.push_back({Name, Run, Avoids, GoesOnAfterError});
  }
  void addWorkarounds(Stage Wanted) {
#define WORKAROUND(Id, Name, Owner, Kind, Versions, At, Function, Symptom)     \
  if (Wanted == Stage::At)                                                     \
    add(Name, Function, Fault::Id);
#include "Kernel/Faults.def"
  }

  std::vector<Step> Steps;

  bool GoesOnAfterError = true;
};

} // namespace

static void addImport(StepList &L) {
  // Before any step adds a function or a variable.
  L.add("address-numbers", useOpenCLAddressSpaces);
  // While each symbol still has the linkage that a linker would see.
  L.add("hosted-library", linkHostedLibrary);
  // Only what a kernel reaches is judged.
  L.add("entries", makeEntries);
  L.add("limits", checkLimits);
  // Symbols and panics come before dead code, because they make some.
  L.add("symbols", lowerSymbols);
  L.add("exceptions", lowerExceptions);
  L.add("trap-causes", describeTraps);
  L.add("panic-calls", lowerPanics);
  L.add("dead-code", removeDeadCode);
  // Before any step changes an access or its address.
  L.add("host-layout", checkHostLayout);
  // Before any step calls a builtin.
  L.add("names", separateNames);
  L.add("kernel-arguments", convertKernelArguments);
  L.add("address-casts", lowerAddressCasts);
  L.add("hints", dropHints);
  L.add("host-leftovers", lowerHostLeftovers);
  // Before the library, whose own calls of printf are right.
  L.add("printf-results", checkPrintfResults);
  L.add("c-library", linkRuntime);
  L.add("weak-symbols", resolveWeakSymbols);
  L.add("variadics", lowerVariadics);
  L.add("constrained-floats", lowerConstrainedFloats);
  L.add("wrapped-numbers", unwrapNumbers);
  L.add("spirv-builtins", lowerSpirvBuiltins);
  L.add("atomic-builtins", lowerAtomicBuiltins);
  L.add("conversion-builtins", lowerConversionBuiltins);
  L.add("plain-builtins", lowerPlainBuiltins);
  L.add("float-builtins", lowerFloatBuiltins);
  L.add("integer-builtins", lowerIntegerBuiltins);
  L.add("size-types", useDeviceSizeType);
  L.add("relative-tables", lowerRelativeTables);
  // After the library, which constructors call too.
  L.add("constructors", lowerConstructors);
  L.add("dead-code", removeDeadCode);
  L.add("static-locals", constructStaticLocals);
  // After the constructors, whose blocks need no heap.
  L.add("heap", linkHeap);
  L.add("source", forgetSource);
  L.add("verify-import", verifyImported);
}

static void addFlatten(StepList &L) {
  // First, because a function with the address of a block cannot be copied.
  L.add("computed-gotos", lowerComputedGotos);
  // Before the calls and the tables, which then see where pointers come from.
  L.add("promote-pointers", promotePointers);
  L.add("indirect-calls", lowerIndirectCalls);
  L.add("table-loads", foldTableLoads);
  // Functions that were only in a table are unused now.
  L.add("dead-code", removeDeadCode);
  L.add("recursive-calls", lowerRecursion);
  // These need direct calls, and the refusals judge what they leave.
  L.add("builtin-variables", lowerBuiltinVariables);
  L.add("printf-arguments", expandPrintfArguments);
  L.add("printf-strings", lowerPrintfStrings);
  // Recursion and inlining leave their originals behind.
  L.add("dead-code", removeDeadCode);
  L.add("thread-locals", lowerThreadLocals);
  // Before the heaps, because the state is a kernel's very last argument.
  L.add("dynamic-local-memory", lowerDynamicLocalMemory);
  L.add("heap-memory", provideHeaps);
  // Before the refusals, which may only follow from a missing definition.
  L.add("undefined", reportUndefinedFunctions);
  L.add("refusals", refuseUnsupported);
  L.GoesOnAfterError = false;
  L.add("verify-flatten", verifyFlattened);
}

static void addWorkGroup(StepList &L) {
  // Before the traps, which must see each access that an item may skip.
  L.add("constants", expandConstants);
  L.add("masked-memory", lowerMaskedMemory);
  L.add("group-operations", lowerGroupOperations);
  // Before the traps, because a trapped item copies nothing.
  L.add("async-copies", lowerAsyncCopies);
  L.add("traps", lowerTraps);
  // After the traps: its barrier precedes every check, and needs no routing.
  L.add("local-initializers", lowerLocalInitializers);
  // After the local initializers, whose contents may hold addresses.
  L.add("address-initializers", lowerAddressInitializers);
  L.add("constants", expandConstants);
  L.addWorkarounds(Stage::WorkGroup);
  // Inlining folds operations on addresses into constant expressions.
  L.add("constants", expandConstants);

  L.add("verify-work-group", verifyWorkGroups);
}

/// Each lowering may make what a later one lowers.
static void addLegalize(StepList &L) {
  // First, while the user's flags and calls are as written.
  L.add("freeze", lowerFreeze);
  L.addWorkarounds(Stage::Lower);
  L.add("memory-intrinsics", lowerMemoryIntrinsics);
  L.add("alloca-types", lowerAllocaTypes);
  L.add("atomics", lowerAtomics);
  // Before the scalar lowerings, which then see each lane.
  L.add("vector-intrinsics", lowerVectorIntrinsics);
  L.add("reductions", lowerReductions);
  L.add("lanes", splitVectors);
  L.add("offsets", lowerOffsets);
  L.add("float-widening", widenFloats);
  // Float before integer intrinsics, because they clamp with smin and smax.
  L.add("float-intrinsics", lowerFloatIntrinsics);
  L.add("math-functions", lowerMathIntrinsics);
  // After all that makes float operations of others.
  L.add("float-emulation", emulateFloats);
  L.add("integer-intrinsics", lowerIntegerIntrinsics);
  L.add("booleans", lowerBooleans);
  L.add("conversions", lowerConversions);
  // After the intrinsics, which divide and multiply at twice the width.
  L.add("division", lowerDivision);
  L.add("montgomery", lowerMontgomeryReductions);
  L.add("long-multiplies", lowerLongMultiplies);
  L.add("switches", lowerSwitches);
  // The builder folds operations on addresses into constant expressions.
  L.add("constants", expandConstants);

  L.add("types", rewriteTypes);
  L.add("verify-legalize", verifyLegalized);
}

/// It follows the type rewrite, after which no aggregate holds a pointer.
static void addMemory(StepList &L) {
  L.add("address-spaces", lowerAddressSpaces);
  L.add("printf-formats", checkPrintfFormats);
  L.add("windows", lowerToWindows);
  // After the windows, which may put variables into the state.
  L.add("state", describeState);
  L.add("globals", lowerGlobals);
  L.add("verify-memory", verifyMemory);
}

static void addTarget(StepList &L) {
  // After the address spaces, which the names of its builtins spell.
  L.add("memory-model", lowerMemoryModel);
  L.add("emitter-functions", expandEmitterFunctions);
  L.add("clean-up", cleanUp);
  L.add("words", exposeWords);
  L.addWorkarounds(Stage::CleanUp);
  L.add("null-tests", expandNullTests);
  L.add("window-casts", expandWindowCasts);
  // Folding leaves constants and functions unused.
  L.add("dead-code", removeDeadCode);
  // Only now, when the idle loads of unoptimized code are gone.
  L.add("undefined-variables", refuseUndefinedVariables);
  // Folding brings these forms back. Nothing folds after them.
  L.add("constants", expandConstants);
  L.add("memory-intrinsics", lowerMemoryIntrinsics);

  // After all that makes or removes float arithmetic.
  L.add("contraction", limitContraction);

  L.addWorkarounds(Stage::Last);

  L.add("features", refuseMissingFeatures);
  L.add("spirv-limits", checkSpirvLimits);
  L.add("verify", verifyEmittable);
}

ArrayRef<Step> pipeline() {
  static const std::vector<Step> Steps = [] {
    StepList L;
    for (auto *AddStage : {addImport, addFlatten, addWorkGroup, addLegalize,
                           addMemory, addTarget})
      AddStage(L);
    return L.Steps;
  }();
  return Steps;
}

const Step *stepNamed(StringRef Name) {
  const Step *Match =
      find_if(pipeline(), [&](const Step &S) { return S.Name == Name; });
  return Match == pipeline().end() ? nullptr : Match;
}

/// Up to the refusals the steps go on after an error, so that one run lists
/// every problem. Past a limit, only those go on whose work does not grow with
/// a type.
static bool isBlocked(const Job &J, const Step &Next) {
  if (!Next.GoesOnAfterError)
    return J.Diags.failed();
  return J.IsTooLarge &&
         !is_contained({lowerSymbols, lowerExceptions, lowerPanics,
                        removeDeadCode, refuseUnsupported},
                       Next.Run);
}

void runStep(Job &J, const Step &Next) {
  J.beginStep(Next.Avoids);
  if (!isBlocked(J, Next) && (!Next.Avoids || J.Target.suffers(*Next.Avoids)))
    Next.Run(J);
  J.freshAnalyses();
}

} // namespace spirv_legalize
