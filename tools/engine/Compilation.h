// Reads, legalizes, emits and validates one module. The worker process and
// libspirv's interface both run this, so they give the same bytes.

#ifndef SPIRV_LEGALIZE_ENGINE_COMPILATION_H
#define SPIRV_LEGALIZE_ENGINE_COMPILATION_H

#include "Emit/Expectations.h"
#include "client/Compile.h"
#include "client/Settings.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/LLVMContext.h"

namespace spirv_legalize {

/// Only one may exist at a time, because LLVM's handler of fatal errors and the
/// back end's options belong to the whole process.
class Compilation {
public:
  /// What the process that runs a compilation provides.
  struct Host {
    /// The folder of the programs that only our own tools start.
    std::string InternalFolder;
    /// The file descriptor to which `llvm::errs()` writes.
    int Log;
    /// Called when LLVM cannot go on, after the report is complete. It must not
    /// return, and the compilation must not be destroyed afterwards.
    void (*Abandon)();
  };

  Compilation(Host Around, Settings S, ReportWriter &Report);
  ~Compilation();

  /// Links and compiles the inputs, and hands the result to Deliver. The report
  /// tells of every problem, and ends with the status.
  void run(llvm::ArrayRef<Source> Inputs,
           llvm::function_ref<llvm::Error(llvm::StringRef)> Deliver);

private:
  void begin(llvm::StringRef Actor, Status OnFailure,
             std::optional<Problem> Suspect = {});
  void add(Problem P);
  Status report(llvm::Error Cause);
  [[noreturn]] void abandon(const llvm::Twine &Message, llvm::StringRef Quote);
  void diagnose(const llvm::DiagnosticInfo &Info);
  llvm::Error keep(llvm::StringRef Suffix,
                   llvm::function_ref<std::string()> Contents);

  llvm::Expected<std::string> compile(llvm::ArrayRef<Source> Inputs);
  llvm::Error readInputs(llvm::ArrayRef<Source> Inputs);
  llvm::Error chooseEmitter();
  llvm::Error findEmitter();
  llvm::Error skipUnknownExtensions();
  llvm::Error legalize();
  llvm::Expected<std::string> translate();
  llvm::Expected<std::string> emit();

  Host Around;
  Settings S;
  ReportWriter &Report;
  /// The input that a problem without a file is about.
  std::string Name;
  Stage Current{};
  Expectations Wanted;
  bool UsesBackend = false;
  llvm::LLVMContext Context;
  std::unique_ptr<llvm::Module> M;
};

} // namespace spirv_legalize

#endif
