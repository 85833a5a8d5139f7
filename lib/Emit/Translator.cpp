#include "Client/Files.h"
#include "Emit/Emit.h"
#include "Support/Compat.h"
#include "Target/Device.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace spirv_legalize {

std::string bitcodeOf(const Module &M) {
  std::string Bytes;
  raw_string_ostream Stream(Bytes);
  WriteBitcodeToFile(M, Stream);
  return Bytes;
}

/// The translator's OpenCL.DebugInfo.100 breaks that specification in many
/// ways. The OpLine instructions beside it are sound, and stay. With lines, it
/// may also put a loop merge too early in its block.
static std::string mendDebugInfo(StringRef Spirv) {
  enum : uint32_t {
    HeaderBytes = 20,
    OpExtInstImport = 11,
    OpExtInst = 12,
    OpLoopMerge = 246,
    OpBranch = 249,
    OpBranchConditional = 250
  };
  std::string Kept = Spirv.take_front(HeaderBytes).str();
  uint32_t DebugSet = 0;
  StringRef Merge;
  for (Spirv = Spirv.substr(HeaderBytes); Spirv.size() >= 4;) {
    auto Word = [&](size_t At) {
      return support::endian::read32le(Spirv.data() + 4 * At);
    };
    size_t Count = Word(0) >> 16, Opcode = Word(0) & 0xffff;
    if (!Count || 4 * Count > Spirv.size())
      break;
    if (Opcode == OpBranch || Opcode == OpBranchConditional)
      Kept += std::exchange(Merge, {});
    if (Opcode == OpLoopMerge)
      Merge = Spirv.take_front(4 * Count);
    else if (Opcode == OpExtInstImport &&
             Spirv.substr(8).starts_with("OpenCL.DebugInfo.100"))
      DebugSet = Word(1);
    else if (Opcode != OpExtInst || Count < 4 || Word(3) != DebugSet)
      Kept += Spirv.take_front(4 * Count);
    Spirv = Spirv.drop_front(4 * Count);
  }
  return Kept + Spirv.str();
}

static std::vector<std::string> optionsFor(const Settings &S) {
  std::vector<std::string> Options{"--spirv-max-version=1." +
                                   std::to_string(*S.MinorVersion)};
  std::string List;
  for (StringRef Name : S.Passes.Extensions)
    List += ((Name.starts_with("-") ? "," : ",+") + Name).str();
  if (!List.empty())
    Options.push_back("--spirv-ext=" + List.substr(1));
  if (!S.DebugInfoVersion.empty())
    Options.push_back("--spirv-debug-info-version=" + S.DebugInfoVersion);
  return Options;
}

Expected<std::string> emitWithTranslator(Module &M, const Settings &S,
                                         StringRef Folder) {
  Triple Target(pointerBitsOf(Triple(M.getTargetTriple())) == 32
                    ? "spir-unknown-unknown"
                    : "spir64-unknown-unknown");
  M.setTargetTriple(compat::tripleArgument(Target));
  M.setDataLayout(deviceLayoutOf(Target));
  // Only the lines are kept in the end, and variables would leave constants
  // behind.
  if (S.DebugInfoVersion.empty() || S.DebugInfoVersion == "ocl-100")
    stripNonLineTableDebugInfo(M);
  std::string In = pathIn(Folder, "legal.bc"),
              Out = pathIn(Folder, "legal.spv");
  if (Error Problem = writeFile(In, bitcodeOf(M)))
    return Problem;

  std::string Log = pathIn(Folder, "translator.log"), Cause;
  std::vector<std::string> Options = optionsFor(S);
  SmallVector<StringRef> Words{S.Translator, In, "-o", Out};
  Words.append(Options.begin(), Options.end());
  if (!sys::ExecuteAndWait(S.Translator, Words, std::nullopt,
                           {StringRef(), StringRef(Log), StringRef(Log)}, 0, 0,
                           &Cause)) {
    Expected<std::string> Spirv = readFile(Out);
    if (!Spirv)
      return Spirv;
    return mendDebugInfo(*Spirv);
  }
  std::string Said = expectedToOptional(readFile(Log)).value_or("");
  StringRef Complaint = StringRef(Said).split("PLEASE submit").first;
  if (Complaint.contains("Unknown extension"))
    return fail(Status::Usage,
                "the translator does not know one of the extensions",
                "check its name, or leave it out", Complaint);
  return fail(Status::Failed,
              "the translator '" + S.Translator + "' failed" +
                  (Cause.empty() ? "" : ": ") + Cause,
              ReproducerHint, Complaint);
}

} // namespace spirv_legalize
