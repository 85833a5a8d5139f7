#include "Host/Input.h"
#include "llvm/Demangle/Demangle.h"

#include "Launch/Files.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace spirv_run {

/// What the emitters assume for a module that states no layout.
static std::string defaultLayout(const Module &M) {
  bool Narrow = Triple(M.getTargetTriple()).isArch32Bit();
  return std::string(Narrow ? "e-p:32:32" : "e") +
         "-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:"
         "512-v1024:1024";
}

Result<std::unique_ptr<Module>> readModule(const std::string &Path,
                                           LLVMContext &Context) {
  Result<Bytes> Data = readFile(Path);
  if (!Data)
    return Data.failure();
  // The copy has the final null byte that the text parser needs.
  std::string Contents(Data->begin(), Data->end());
  StringRef Text = Contents;
  Text.consume_front("\xef\xbb\xbf");

  SMDiagnostic Problem;
  std::unique_ptr<Module> M = parseIR({Text, Path}, Problem, Context);
  if (!M) {
    std::string Line = Problem.getLineNo() > 0
                           ? ":" + std::to_string(Problem.getLineNo())
                           : "";
    return badInput(Path + Line + ": cannot be read as LLVM IR: " +
                    Problem.getMessage().str());
  }
  std::string Complaints;
  raw_string_ostream Stream(Complaints);
  bool BrokenDebugInfo = false;
  if (verifyModule(*M, &Stream, &BrokenDebugInfo))
    return badInput(
        Path + " is not valid LLVM IR: " + StringRef(Complaints).trim().str());
  // The bitcode reader upgrades an empty layout to "G1".
  if (M->getDataLayoutStr().empty() || M->getDataLayoutStr() == "G1")
    M->setDataLayout(defaultLayout(*M));
  if (M->getDataLayout().isBigEndian())
    return badInput(Path + " is big-endian, which the host run cannot follow");
  return M;
}

Result<const Function *> findKernel(const Module &M, const std::string &Name) {
  const std::string &Path = M.getModuleIdentifier();
  if (!Name.empty()) {
    const Function *Named = M.getFunction(Name);
    // An entry has the name that it had in the source, without the parameters
    // of C++ or the hash of Rust.
    Regex Suffix("[(].*|::h[0-9a-f]{16}$");
    for (const Function &F : M)
      if (!Named && Suffix.sub("", demangle(F.getName().str())) == Name)
        Named = &F;
    if (!Named || Named->isDeclaration())
      return badInput(Path + " has no kernel '" + Name + "'");
    return Named;
  }
  SmallVector<const Function *> Kernels;
  for (const Function &F : M)
    if (!F.isDeclaration() && F.getCallingConv() == CallingConv::SPIR_KERNEL)
      Kernels.push_back(&F);
  if (Kernels.size() != 1)
    return badUsage(Path + " has " + countOf(Kernels.size(), "kernel") +
                    "; name the function to run with --kernel");
  return Kernels.front();
}

} // namespace spirv_run
