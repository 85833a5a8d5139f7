// Reads, legalizes, emits and validates one module, for lib/Client/Compile.cpp:
//
//   spirv-legalize-worker FOLDER COUNT NAME... OPTION...

#include "Client/Emitters.h"
#include "Client/Files.h"
#include "Emit/Emit.h"
#include "Emit/Reader.h"
#include "Pipeline.h"
#include "Support/Compat.h"
#include "Target/Device.h"
#include "Workarounds/Workarounds.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Triple.h"
#include <csignal>
#include <sys/prctl.h>

using namespace llvm;
using namespace spirv_legalize;

namespace {

class Worker : public DiagnosticHandler {
public:
  Worker(StringRef Program, StringRef Folder, ArrayRef<char *> Names,
         Settings S, raw_ostream &Stream)
      : Program(Program), Folder(Folder), Names(Names), S(std::move(S)),
        Report(Stream) {}

  [[noreturn]] void run(LLVMContext &Context);
  bool handleDiagnostics(const DiagnosticInfo &Info) override;

private:
  void begin(StringRef Actor, Status OnFailure) {
    Current = {Actor.str(), OnFailure};
    Report.begin(Current);
  }
  void add(Problem P);
  /// Nothing is worth freeing, and after a fatal error nothing is safe to.
  [[noreturn]] void finish(Status Result) {
    Report.finish(Result);
    std::_Exit(0);
  }
  void check(Error Cause);
  template <typename T> T check(Expected<T> Value) {
    check(Value.takeError());
    return std::move(*Value);
  }
  void keep(StringRef Suffix, function_ref<std::string()> Contents);
  std::unique_ptr<Module> readInputs(LLVMContext &Context);
  void chooseEmitter(const Module &M);
  void findEmitter();
  void skipUnknownExtensions();
  void legalize(Module &M);
  std::string emit(Module &M);

  StringRef Program, Folder;
  ArrayRef<char *> Names;
  /// The input that a problem without a file is about.
  StringRef Name;
  Settings S;
  ReportWriter Report;
  Stage Current{};
  Expectations Wanted;
  bool UsesBackend = false;
};

} // namespace

static std::string textOf(const Module &M) {
  std::string Text;
  raw_string_ostream(Text) << M;
  return Text;
}

void Worker::add(Problem P) {
  if (P.Where.File.empty())
    P.Where.File = Name;
  Report.add(P);
}

void Worker::check(Error Cause) {
  handleAllErrors(
      std::move(Cause),
      [&](const Failure &Known) {
        add(Known.Details);
        finish(Known.Result);
      },
      [&](const ErrorInfoBase &OfFile) {
        add({Severity::Error, {}, OfFile.message()});
        finish(Status::Refused);
      });
}

bool Worker::handleDiagnostics(const DiagnosticInfo &Info) {
  if (const auto *Remark = dyn_cast<OptimizationRemark>(&Info)) {
    DiagnosticLocation At = Remark->getLocation();
    Place Where{"", 0, 0, Remark->getFunction().getName().str()};
    if (At.isValid())
      Where = {At.getRelativePath().str(), At.getLine(), At.getColumn(),
               Where.Function};
    if (S.Remarks && Remark->getPassName() == "spirv-legalize")
      add({Severity::Remark, Where, Remark->getMsg()});
    return true;
  }
  std::string Text;
  raw_string_ostream Stream(Text);
  DiagnosticPrinterRawOStream Printer(Stream);
  Info.print(Printer);
  if (Info.getSeverity() == DS_Error)
    check(fail(Current.OnFailure,
               Current.Actor + " failed: " + StringRef(Text).trim(),
               ReproducerHint));
  if (Info.getSeverity() == DS_Warning)
    add({Severity::Warning, {}, StringRef(Text).trim().str()});
  return true;
}

void Worker::keep(StringRef Suffix, function_ref<std::string()> Contents) {
  if (!S.TempsPrefix.empty())
    check(replaceFile(S.TempsPrefix + Suffix.str(), Contents()));
}

std::unique_ptr<Module> Worker::readInputs(LLVMContext &Context) {
  begin("LLVM's reader", Status::Refused);
  std::vector<std::unique_ptr<Module>> Modules;
  std::string Target = S.Triple;
  for (auto [At, Own] : enumerate(Names)) {
    Name = Own;
    std::string Input = check(readFile(pathIn(Folder, inputFile(At))));
    keep("." + inputFile(At) +
             (StringRef(Input).starts_with("BC") ? ".bc" : ".ll"),
         [&] { return Input; });
    Triple Found = compat::tripleOf(
        *Modules.emplace_back(check(readModule(Input, S.Triple, Context))));
    if (Target.empty() && isOpenCLTarget(Found))
      Target = Found.str();
  }
  if (Target.empty() && !S.Passes.Entries.empty())
    Target = Modules[0]->getDataLayout().getPointerSizeInBits() == 32
                 ? "spirv32"
                 : "spirv64";
  begin("the linker", Status::Refused);
  for (auto [At, Next] : enumerate(Modules)) {
    Name = Names[At];
    check(retarget(*Next, Target));
    if (At)
      check(link(*Modules[0], std::move(Next)));
  }
  Name = Names[0];
  if (Names.size() > 1)
    keep(".linked.ll", [&] { return textOf(*Modules[0]); });
  return std::move(Modules[0]);
}

void Worker::chooseEmitter(const Module &M) {
  Triple Target = compat::tripleOf(M);
  S.IsVersionOpen =
      !S.MinorVersion && Target.getSubArch() < Triple::SPIRVSubArch_v10;
  if (!S.MinorVersion)
    S.MinorVersion = Target.getSubArch() >= Triple::SPIRVSubArch_v10
                         ? Target.getSubArch() - Triple::SPIRVSubArch_v10
                         : DefaultMinorVersion;
  Emitter &Chosen = S.Passes.TargetEmitter;
  if (!S.emitsSpirv())
    return;
  S.Passes.BackendOptimizes = false;
  UsesBackend = Chosen == Emitter::Backend ||
                (Chosen == Emitter::Any &&
                 isBackendDefault(sys::path::parent_path(Program)));
  // Some of the translator's quirks are rules of the versions before 1.4.
  Chosen = !UsesBackend          ? Emitter::Translator
           : *S.MinorVersion < 4 ? Emitter::Any
                                 : Emitter::Backend;
}

/// Before the passes, which leave alone what an extension provides.
void Worker::skipUnknownExtensions() {
  if (!S.emitsSpirv() || S.Passes.Extensions.empty())
    return;
  findEmitter();
  for (std::string Name;
       !(Name = UsesBackend ? findUnknownToBackend(S)
                            : findUnknownToTranslator(S, Folder))
            .empty();) {
    if (!StringRef(Name).starts_with("-"))
      add({Severity::Remark,
           {},
           "the emitter does not know the extension " + Name +
               ", which is skipped"});
    llvm::erase(S.Passes.Extensions, Name);
  }
}

void Worker::findEmitter() {
  if (!UsesBackend && S.Translator.empty()) {
    Expected<std::string> Found =
        findTranslator(sys::path::parent_path(Program));
    if (!Found)
      check(fail(Status::Failed, toString(Found.takeError()), ""));
    S.Translator = *Found;
  }
}

void Worker::legalize(Module &M) {
  begin("the legalizer", Status::Failed);
  std::optional<Statistics> Stats;
  if (S.Stats)
    Stats.emplace(M);
  Job J(M, S.Passes, Stats ? &*Stats : nullptr);
  for (const Step &Next : pipeline())
    runInPipeline(J, Next);
  // Such a select alone would need SPIR-V 1.4.
  if (UsesBackend && S.IsVersionOpen)
    splatSelectConditions(J);
  for (const Problem &P : J.Diags.problems())
    add(P);
  if (J.Diags.failed())
    finish(Status::Refused);
  if (Stats)
    Report.addStats(Stats->table());
  keep(".legal.ll", [&] { return textOf(M); });
  if (J.hasChanged())
    check(verify(M, Status::Failed, "a bug in spirv-legalize broke the module",
                 ReproducerHint));
}

std::string Worker::emit(Module &M) {
  if (!S.emitsSpirv())
    return S.Output == Format::Text ? textOf(M) : bitcodeOf(M);
  begin(UsesBackend ? "the SPIR-V back end" : "the translator", Status::Failed);
  findEmitter();
  Wanted.noteCalls(M);
  std::string Spirv = check(UsesBackend ? emitWithBackend(M, S)
                                        : emitWithTranslator(M, S, Folder));
  keep(".emitted.spv", [&] { return Spirv; });
  begin("the validator", Status::Failed);
  std::optional<std::string> Valid =
      S.IsVersionOpen ? inLowestVersion(Spirv) : std::nullopt;
  if (Valid)
    Spirv = std::move(*Valid);
  else if (S.Validate)
    check(validate(Spirv));
  if (S.Validate)
    check(checkBinary(Spirv, Wanted));
  if (S.Requirements)
    Report.addRequirements(check(describeRequirements(Spirv, Wanted)));
  return S.Output == Format::Spirv ? Spirv : check(disassemble(Spirv));
}

void Worker::run(LLVMContext &Context) {
  install_fatal_error_handler(
      [](void *Self, const char *Reason, bool) {
        auto &W = *static_cast<Worker *>(Self);
        // The verifier gives its findings on standard error, which is the log.
        std::string Log =
            expectedToOptional(readFile(pathIn(W.Folder, LogFile)))
                .value_or("");
        W.check(fail(W.Current.OnFailure,
                     W.Current.Actor + " gave up: " + StringRef(Reason).trim(),
                     ReproducerHint, Log));
      },
      this);
  std::unique_ptr<Module> M = readInputs(Context);
  chooseEmitter(*M);
  skipUnknownExtensions();
  Wanted.noteSymbols(*M);
  for (StringRef Entry : S.Passes.Entries)
    Wanted.Symbols.insert(Entry);
  legalize(*M);
  check(writeFile(pathIn(Folder, OutputFile), emit(*M)));
  finish(Status::Done);
}

int main(int Count, char **Words) {
  int Inputs = 0;
  if (Count < 3 || !to_integer(Words[2], Inputs) || Inputs < 1 ||
      Inputs > Count - 3) {
    errs() << "this program is started by spirv-legalize\n";
    return int(Status::Usage);
  }
  std::signal(SIGXFSZ, SIG_IGN);
  // A host may ignore its children, and the translator's status is needed.
  std::signal(SIGCHLD, SIG_DFL);
  // A client that is killed, or a host of the library, cannot clean up.
  std::signal(SIGTERM, SIG_DFL);
  sigset_t None;
  sigemptyset(&None);
  sigprocmask(SIG_SETMASK, &None, nullptr);
  cleanUpOnSignals();
  Leftover Folder(Words[1]);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  ExitOnError OrExit;
  Settings S = OrExit(parseSettings(
      std::vector<std::string>(Words + 3 + Inputs, Words + Count)));
  std::error_code Cause;
  raw_fd_ostream Report(pathIn(Words[1], ReportFile), Cause);
  OrExit(errorCodeToError(Cause));
  LLVMContext Context;
  auto *Self = new Worker(Words[0], Words[1], ArrayRef(Words + 3, Inputs),
                          std::move(S), Report);
  Context.setDiagnosticHandler(std::unique_ptr<Worker>(Self));
  Self->run(Context);
}
