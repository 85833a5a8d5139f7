#include "spirv-legalize/libspirv.h"
#include "InProcess.h"
#include "Kernel/Device.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"
#include <cstring>

using namespace llvm;
using namespace spirv_legalize;

struct SPIRVOpaqueMemoryBuffer {
  std::string Bytes;
};

constexpr StringLiteral OptionsVariable = "SPIRV_LEGALIZE_OPTIONS";

static const char *tripleFor(int Is64Bit) {
  return Is64Bit ? "spirv64-unknown-unknown" : "spirv32-unknown-unknown";
}

static std::vector<std::string> wordsFor(const SPIRVCompileOptions &Options) {
  std::vector<std::string> Words{std::string("--mtriple=") +
                                 tripleFor(Options.Is64Bit)};
  if (Options.VersionMajor || Options.VersionMinor)
    Words.push_back("--spirv-version=" + utostr(Options.VersionMajor) + "." +
                    utostr(Options.VersionMinor));
  for (StringRef Entry : split(Options.Extensions, ',')) {
    Entry = Entry.trim();
    Words.push_back(
        ("--spirv-ext=" + Twine(Entry.starts_with("SPV_") ? "+" : "") + Entry)
            .str());
  }
  return Words;
}

static Expected<Settings> settingsFor(const SPIRVCompileOptions &Options) {
  if (Options.OptLevel < 0 || Options.OptLevel > 3)
    return makeError("the optimization level " + Twine(Options.OptLevel) +
                     " is not from 0 to 3");
  std::vector<std::string> Words = wordsFor(Options);
  if (Error Cause = parseSettings(Words).takeError())
    return Cause;
  BumpPtrAllocator Storage;
  StringSaver Saver(Storage);
  SmallVector<const char *> Further;
  cl::TokenizeGNUCommandLine(std::getenv(OptionsVariable.data()), Saver,
                             Further);
  Words.insert(Words.end(), Further.begin(), Further.end());
  Expected<Settings> S = parseSettings(Words);
  if (!S)
    return makeError(OptionsVariable + ": " + toString(S.takeError()));
  if (S->Output != Format::Spirv)
    return makeError(OptionsVariable +
                     ": the output must stay a binary module; --save-temps="
                     "PREFIX keeps the legal IR");
  return S;
}

static Outcome compileFor(const char *Input, size_t Size,
                          const SPIRVCompileOptions *Options) {
  if (!Options || (Size && !Input))
    return failedOutcome(Status::Usage,
                         makeError("the input or the options are null"));
  Expected<Settings> S = settingsFor(*Options);
  if (!S)
    return failedOutcome(Status::Usage, S.takeError());
  return compileInProcess({"<input>", {Input, Size}}, std::move(*S));
}

int SPIRVCompile(const char *Input, size_t Size,
                 const SPIRVCompileOptions *Options,
                 SPIRVDiagnosticCallback Callback, void *Context,
                 SPIRVMemoryBufferRef *Module, char **Message) {
  Outcome Done = compileFor(Input, Size, Options);
  // A callback into Julia may wait for a collection, which waits for the
  // threads that wait for their turn. So it runs only now.
  auto Tell = [&](SPIRVDiagnosticSeverity Level, StringRef Text) {
    std::string Line = Text.rtrim().str();
    if (Callback)
      Callback(Level, Line.c_str(), Context);
    else
      std::fputs((Line + "\n").c_str(), stderr);
  };
  std::string Errors;
  for (const Problem &P : Done.Problems) {
    Tell(P.Level == Severity::Error     ? SPIRVDSError
         : P.Level == Severity::Warning ? SPIRVDSWarning
                                        : SPIRVDSRemark,
         render(P));
    if (P.Level == Severity::Error)
      Errors += render(P);
  }
  for (const std::string &Report : {Done.Stats, Done.Requirements})
    if (!Report.empty())
      Tell(SPIRVDSNote, Report);
  bool Failed = Done.Result != Status::Done;
  if (Module)
    *Module =
        Failed ? nullptr : new SPIRVOpaqueMemoryBuffer{std::move(Done.Output)};
  if (Message)
    *Message =
        Failed ? strdup(StringRef(Errors).rtrim().str().c_str()) : nullptr;
  return int(Done.Result);
}

const char *SPIRVGetBufferStart(SPIRVMemoryBufferRef Buffer) {
  return Buffer->Bytes.data();
}

size_t SPIRVGetBufferSize(SPIRVMemoryBufferRef Buffer) {
  return Buffer->Bytes.size();
}

void SPIRVDisposeMemoryBuffer(SPIRVMemoryBufferRef Buffer) { delete Buffer; }

void SPIRVDisposeMessage(char *Message) { std::free(Message); }

const char *SPIRVGetDataLayout(int Is64Bit) {
  static const std::string Layouts[] = {deviceLayoutOf(Triple(tripleFor(0))),
                                        deviceLayoutOf(Triple(tripleFor(1)))};
  return Layouts[Is64Bit != 0].c_str();
}

void SPIRVGetLLVMVersion(unsigned *Major, unsigned *Minor, unsigned *Patch) {
  for (auto [Into, Number] : {std::pair(Major, LLVM_VERSION_MAJOR),
                              {Minor, LLVM_VERSION_MINOR},
                              {Patch, LLVM_VERSION_PATCH}})
    if (Into)
      *Into = Number;
}
