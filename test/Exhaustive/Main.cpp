// The two ends of a pipe that has the pass in the middle:
//
//   exhaust write SUITE | opt -passes='spirv-legalize<limb-bits=8>' |
//     exhaust check SUITE

#include "Checker.h"
#include "Host.h"
#include "Suites.h"
#include "Support/Compat.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace exhaust;

static void write(ArrayRef<Case> Suite, unsigned LimbBits) {
  LLVMContext Context;
  Module M("exhaust", Context);
  M.setTargetTriple(spirv_legalize::compat::tripleArgument(
      Triple("spirv64-unknown-unknown")));
  for (const Case &C : Suite)
    C.define(M, LimbBits);
  WriteBitcodeToFile(M, outs());
}

/// The host computes any width, so code that the pass skipped would be right.
static bool hasOnlyLimbs(const Module &M, unsigned LimbBits) {
  for (const Function &F : M)
    for (const Instruction &I : instructions(F)) {
      if (!I.getType()->isIntegerTy() || isa<BitCastInst>(I))
        continue;
      unsigned Bits = I.getType()->getIntegerBitWidth();
      if (Bits == 1 || (isPowerOf2_32(Bits) && Bits >= 8 && Bits <= LimbBits))
        continue;
      outs() << "not legalized: " << F.getName() << ":" << I << '\n';
      return false;
    }
  return true;
}

static bool check(ArrayRef<Case> Suite, unsigned LimbBits, Inputs Given,
                  bool Corrections) {
  auto Context = std::make_unique<LLVMContext>();
  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseIRFile("-", Problem, *Context);
  if (!M) {
    Problem.print("exhaust", errs());
    return false;
  }
  if (!hasOnlyLimbs(*M, LimbBits))
    return false;
  Probes Watch;
  if (Corrections)
    Watch.watchCorrections(*M);
  Watch.watchShifts(*M);

  ExitOnError Require("exhaust: ");
  auto JIT = Require(compileForHost(std::move(M), std::move(Context)));
  Checker Judge(Given, Watch);
  for (const Case &C : Suite)
    Judge.check(C, Require(JIT->lookup(C.name())).toPtr<Compiled>());
  bool Right = Judge.report();
  if (Corrections && !Watch.reportCorrections(outs())) {
    outs() << "no result needed the steps that count 0; if the emitted code "
              "has changed, Probes.cpp must learn its form\n";
    return false;
  }
  return Right;
}

int main(int Count, char **Arguments) {
  cl::opt<std::string> Action(cl::Positional, cl::Required,
                              cl::desc("write|check"));
  cl::opt<std::string> Name(
      cl::Positional, cl::Required,
      cl::desc("pairs|constants|edges|narrowing|division|moduli|words|widest"));
  cl::opt<unsigned> LimbBits("limb-bits", cl::init(8));
  cl::opt<unsigned> Samples("samples", cl::init(2000),
                            cl::desc("For a function with many operands"));
  cl::opt<unsigned> Seed("seed", cl::init(1));
  cl::ParseCommandLineOptions(Count, Arguments);

  std::vector<Case> Suite;
  if (is_contained({8U, 16U, 32U, 64U}, LimbBits.getValue()))
    Suite = suiteNamed(Name, LimbBits);
  if (Suite.empty() || (Action != "write" && Action != "check")) {
    errs() << "exhaust: no such action, suite or limb width; see --help\n";
    return 2;
  }
  if (Action == "check")
    return !check(Suite, LimbBits, Inputs(LimbBits, Samples, Seed),
                  Name == "division");
  write(Suite, LimbBits);
  return 0;
}
