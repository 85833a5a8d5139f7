// The analyses of LLVM's own utilities, so that a step needs no pass manager.

#ifndef SPIRV_LEGALIZE_SUPPORT_ANALYSES_H
#define SPIRV_LEGALIZE_SUPPORT_ANALYSES_H

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/CycleAnalysis.h"
#include "llvm/Analysis/LazyValueInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/PassInstrumentation.h"

namespace spirv_legalize {

struct FunctionAnalyses : llvm::FunctionAnalysisManager {
  FunctionAnalyses() {
    registerPass([] { return llvm::AssumptionAnalysis(); });
    registerPass([] { return llvm::CycleAnalysis(); });
    registerPass([] { return llvm::DominatorTreeAnalysis(); });
    registerPass([] { return llvm::LazyValueAnalysis(); });
    registerPass([] { return llvm::LoopAnalysis(); });
    registerPass([] { return llvm::PassInstrumentationAnalysis(); });
    registerPass([] { return llvm::ScalarEvolutionAnalysis(); });
    registerPass([] { return llvm::TargetIRAnalysis(); });
    registerPass([] { return llvm::TargetLibraryAnalysis(); });
  }
};

} // namespace spirv_legalize

#endif
