// A compiler's use of the C++ API: legalizes standard input to 32-bit limbs,
// and handles the diagnostics itself.

#include "spirv-legalize/Passes.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

struct PrintingHandler : DiagnosticHandler {
  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    DiagnosticPrinterRawOStream Printer(outs());
    Info.print(Printer << "handled: ");
    Printer << "\n";
    return true;
  }
};

int main() {
  LLVMContext Context;
  Context.setDiagnosticHandler(std::make_unique<PrintingHandler>());
  SMDiagnostic Complaint;
  std::unique_ptr<Module> M = parseIRFile("-", Complaint, Context);
  if (!M)
    return 1;

  spirv_legalize::Options Options;
  Options.LimbBits = 32;
  ModulePassManager Passes;
  spirv_legalize::addLegalizePipeline(Passes, Options);
  ModuleAnalysisManager Analyses;
  Analyses.registerPass([] { return PassInstrumentationAnalysis(); });
  Passes.run(*M, Analyses);
  outs() << *M;
}
