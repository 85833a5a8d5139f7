// The entry for `opt -load-pass-plugin` and `clang -fpass-plugin`.

#include "Support/Compat.h"
#include "spirv-legalize/Passes.h"
#include "llvm/Passes/PassBuilder.h"
#include SPIRV_LEGALIZE_PLUGIN_HEADER

using namespace llvm;

static void registerCallbacks(PassBuilder &Builder) {
  spirv_legalize::registerPassNames(Builder);
  Builder.registerOptimizerLastEPCallback(
      [](ModulePassManager &Manager, auto...) {
        spirv_legalize::addLegalizePipeline(Manager);
      });
}

extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT PassPluginLibraryInfo
llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "spirv-legalize", SPIRV_LEGALIZE_VERSION,
          registerCallbacks};
}
