#include "Compilation.h"
#include "Emit/Emit.h"
#include "Emit/EmitterLimits.h"
#include "Emit/Emitters.h"
#include "Import/Inputs/Archives.h"
#include "Import/Inputs/Reader.h"
#include "Kernel/Device.h"
#include "Pipeline.h"
#include "Support/Compat.h"
#include "Support/System/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace spirv_legalize {

static std::string textOf(const Module &M) {
  std::string Text;
  raw_string_ostream(Text) << M;
  return Text;
}

Compilation::Compilation(Host Around, Settings S, ReportWriter &Report)
    : Around(std::move(Around)), S(std::move(S)), Report(Report) {
  struct Handler : DiagnosticHandler {
    using DiagnosticHandler::DiagnosticHandler;
    bool handleDiagnostics(const DiagnosticInfo &Info) override {
      static_cast<Compilation *>(DiagnosticContext)->diagnose(Info);
      return true;
    }
    bool isPassedOptRemarkEnabled(StringRef) const override {
      return static_cast<Compilation *>(DiagnosticContext)->S.Remarks;
    }
  };
  Context.setDiagnosticHandler(std::make_unique<Handler>(this));
  install_fatal_error_handler(
      [](void *Self, const char *Reason, bool) {
        auto &Own = *static_cast<Compilation *>(Self);
        // The verifier gives its findings on standard error, which is the log.
        Own.abandon("gave up: " + StringRef(Reason).trim(),
                    logIn(Own.Around.Log));
      },
      this);
}

Compilation::~Compilation() { remove_fatal_error_handler(); }

void Compilation::begin(StringRef Actor, Status OnFailure,
                        std::optional<Problem> Suspect) {
  Current = {Actor.str(), OnFailure, std::move(Suspect)};
  Report.begin(Current);
}

void Compilation::add(Problem P) {
  if (P.Where.File.empty())
    P.Where.File = Name;
  Report.add(P);
}

Status Compilation::report(Error Cause) {
  Status Result = Status::Done;
  handleAllErrors(
      std::move(Cause),
      [&](const Failure &Known) {
        bool IsExplained = Current.Suspect && Known.Result == Status::Failed;
        add(IsExplained ? blame(*Current.Suspect, Known.Details)
                        : Known.Details);
        Result = IsExplained ? Status::Refused : Known.Result;
      },
      [&](const ErrorInfoBase &OfFile) {
        add({Severity::Error, {}, OfFile.message()});
        Result = Status::Refused;
      });
  return Result;
}

void Compilation::abandon(const Twine &Message, StringRef Quote) {
  std::string Text = Message.str();
  bool NeedsMore =
      any_of(ArrayRef<StringRef>{"Unable to meet SPIR-V requirements",
                                 "the following SPIR-V extension"},
             [&](StringRef Words) { return StringRef(Text).contains(Words); });
  Report.finish(report(
      NeedsMore ? fail(Status::Refused, NeedsMoreMessage, NeedsMoreHint, Text)
                : fail(Current.OnFailure, Current.Actor + " " + Text,
                       ReproducerHint, Quote)));
  remove_fatal_error_handler();
  Around.Abandon();
  std::abort();
}

void Compilation::diagnose(const DiagnosticInfo &Info) {
  if (const auto *Remark = dyn_cast<OptimizationRemark>(&Info)) {
    DiagnosticLocation At = Remark->getLocation();
    Place Where{"", 0, 0, Remark->getFunction().getName().str()};
    if (At.isValid())
      Where = {At.getRelativePath().str(), At.getLine(), At.getColumn(),
               Where.Function};
    if (S.Remarks && Remark->getPassName() == "spirv-legalize")
      add({Severity::Remark, Where, Remark->getMsg()});
    return;
  }
  std::string Text;
  raw_string_ostream Stream(Text);
  DiagnosticPrinterRawOStream Printer(Stream);
  Info.print(Printer);
  // The back end would go on with what it has just failed to translate.
  if (Info.getSeverity() == DS_Error)
    abandon("failed: " + StringRef(Text).trim(), "");
  if (Info.getSeverity() == DS_Warning)
    add({Severity::Warning, {}, StringRef(Text).trim().str()});
}

Error Compilation::keep(StringRef Suffix,
                        function_ref<std::string()> Contents) {
  return S.TempsPrefix.empty()
             ? Error::success()
             : replaceFile(S.TempsPrefix + Suffix.str(), Contents());
}

Error Compilation::readInputs(ArrayRef<Source> Inputs) {
  begin("LLVM's reader", Status::Refused);
  std::vector<std::unique_ptr<Module>> Modules;
  SmallVector<StringRef> Names;
  ArchiveMembers Archives;
  std::string Target = S.Triple;
  for (auto [At, Input] : enumerate(Inputs)) {
    Name = Input.Name;
    StringRef Bytes = Input.Bytes;
    if (Error Cause = keep(".input" + (At ? utostr(At + 1) : "") +
                               (Bytes.starts_with("BC") ? ".bc"
                                : isArchive(Bytes)      ? ".a"
                                                        : ".ll"),
                           [&] { return Bytes.str(); }))
      return Cause;
    if (isArchive(Bytes)) {
      if (Error Cause = Archives.add(Bytes, S.Triple, Context))
        return Cause;
      continue;
    }
    Names.push_back(Input.Name);
    if (Error Cause = readModule(Bytes, S.Triple, Context)
                          .moveInto(Modules.emplace_back()))
      return Cause;
    Triple Found = compat::tripleOf(*Modules.back());
    if (Target.empty() && isOpenCLTarget(Found))
      Target = Found.str();
  }
  if (Modules.empty())
    return fail(Status::Refused,
                "an archive only supplies what the other inputs lack",
                "give the module with the kernel too");
  if (Target.empty() && !S.Passes.Entries.empty())
    Target = Modules[0]->getDataLayout().getPointerSizeInBits() == 32
                 ? "spirv32"
                 : "spirv64";
  begin("the linker", Status::Refused);
  for (auto [Own, Next] : zip(Names, Modules)) {
    Name = Own;
    if (Error Cause = retarget(*Next, Target))
      return Cause;
    if (!M)
      M = std::move(Next);
    else if (Error Cause = link(*M, std::move(Next)))
      return Cause;
  }
  Name = Names[0];
  while (std::unique_ptr<Module> Member = Archives.takeNeededBy(*M)) {
    if (Error Cause = retarget(*Member, Target))
      return Cause;
    if (Error Cause = link(*M, std::move(Member)))
      return Cause;
  }
  return Inputs.size() > 1 ? keep(".linked.ll", [&] { return textOf(*M); })
                           : Error::success();
}

Error Compilation::chooseEmitter() {
  Triple Target = compat::tripleOf(*M);
  S.IsVersionOpen =
      !S.MinorVersion && Target.getSubArch() < Triple::SPIRVSubArch_v10;
  if (!S.MinorVersion)
    S.MinorVersion = Target.getSubArch() >= Triple::SPIRVSubArch_v10
                         ? Target.getSubArch() - Triple::SPIRVSubArch_v10
                         : DefaultMinorVersion;
  Emitter &Chosen = S.Passes.TargetEmitter;
  if (!S.emitsSpirv())
    return Error::success();
  S.Passes.BackendOptimizes = false;
  UsesBackend = Chosen == Emitter::Backend ||
                (Chosen == Emitter::Any && IsBackendDefault);
  if (UsesBackend && Chosen != Emitter::Backend &&
      findLimitOfBackend(*M, S.Passes))
    UsesBackend =
        errorToBool(findTranslator(Around.InternalFolder).takeError());
  // Some of the translator's quirks are rules of the versions before 1.4.
  Chosen = !UsesBackend          ? Emitter::Translator
           : *S.MinorVersion < 4 ? Emitter::Any
                                 : Emitter::Backend;
  S.Passes.KeepsVersionLow = S.IsVersionOpen;
  return skipUnknownExtensions();
}

/// Before the passes, which leave alone what an extension provides.
Error Compilation::skipUnknownExtensions() {
  if (S.Passes.Extensions.empty())
    return Error::success();
  if (Error Cause = findEmitter())
    return Cause;
  for (std::string Unknown;
       !(Unknown = UsesBackend ? findUnknownToBackend(S)
                               : findUnknownToTranslator(S))
            .empty();) {
    if (!StringRef(Unknown).starts_with("-"))
      add({Severity::Remark,
           {},
           "the emitter does not know the extension " + Unknown +
               ", which is skipped"});
    llvm::erase(S.Passes.Extensions, Unknown);
  }
  return Error::success();
}

Error Compilation::findEmitter() {
  if (UsesBackend || !S.Translator.empty())
    return Error::success();
  if (Error Cause =
          findTranslator(Around.InternalFolder).moveInto(S.Translator))
    return fail(Status::Failed, toString(std::move(Cause)), "");
  return Error::success();
}

Error Compilation::legalize() {
  begin("the legalizer", Status::Failed);
  std::optional<Statistics> Stats;
  if (S.Stats)
    Stats.emplace(*M);
  Job J(*M, S.Passes, Stats ? &*Stats : nullptr);
  for (const Step &Next : pipeline())
    runStep(J, Next);
  if (J.Diags.failed()) {
    Error All = Error::success();
    for (const Problem &P : J.Diags.problems())
      All = joinErrors(std::move(All), make_error<Failure>(Status::Refused, P));
    return All;
  }
  for (const Problem &P : J.Diags.problems())
    add(P);
  if (Stats)
    Report.addStats(Stats->table());
  if (Error Cause = keep(".legal.ll", [&] { return textOf(*M); }))
    return Cause;
  return J.hasChanged() ? verify(*M, Status::Failed,
                                 "a bug in spirv-legalize broke the module",
                                 ReproducerHint)
                        : Error::success();
}

/// Variables are not worth a failure.
Expected<std::string> Compilation::translate() {
  Expected<std::string> Spirv = emitWithTranslator(*M, S);
  if (S.DebugInfoVersion.empty() ||
      (Spirv && (!S.Validate || !errorToBool(validate(*Spirv)))))
    return Spirv;
  consumeError(Spirv.takeError());
  std::string Form = std::exchange(S.DebugInfoVersion, "");
  Expected<std::string> Plain = emitWithTranslator(*M, S);
  if (Plain)
    add({Severity::Warning,
         {},
         "the translator makes no valid debug info of the form " + Form +
             ", so only the source lines are kept"});
  return Plain;
}

Expected<std::string> Compilation::emit() {
  if (Error Cause = findEmitter())
    return Cause;
  if (std::optional<Problem> Limit =
          UsesBackend ? std::nullopt : findLimitOfTranslator(*M))
    return make_error<Failure>(Status::Refused, *Limit);
  std::optional<Problem> Suspect =
      UsesBackend ? findLimitOfBackend(*M, S.Passes) : std::nullopt;
  if (!Suspect)
    Suspect = findUncheckedConstruct(*M);
  begin(UsesBackend ? "the SPIR-V back end" : "the translator", Status::Failed,
        Suspect);
  Wanted.noteCalls(*M, S.Passes);
  bool HasDisguise = disguiseImports(*M);
  std::string Spirv;
  if (Error Cause =
          (UsesBackend ? emitWithBackend(*M, S) : translate()).moveInto(Spirv))
    return Cause;
  if (Error Cause = keep(".emitted.spv", [&] { return Spirv; }))
    return Cause;
  if (HasDisguise)
    Spirv = restoreImports(std::move(Spirv));

  if (!Suspect && S.Validate && !S.Passes.Extensions.empty() &&
      errorToBool(parseModule(Spirv).takeError()))
    Suspect = {Severity::Error,
               {},
               "the validator cannot read the module, and may not know one of "
               "its extensions",
               {},
               "",
               "--no-validate skips it"};
  begin("the validator", Status::Failed, Suspect);
  if (std::optional<std::string> Valid =
          S.IsVersionOpen && S.Validate ? inLowestVersion(Spirv) : std::nullopt)
    Spirv = std::move(*Valid);
  else if (Error Cause = S.Validate ? validate(Spirv) : Error::success())
    return Cause;
  if (Error Cause = S.Validate ? checkBinary(Spirv, Wanted) : Error::success())
    return Cause;
  if (S.Requirements) {
    Expected<std::string> Text = describeRequirements(Spirv, Wanted);
    if (!Text)
      return Text;
    Report.addRequirements(*Text);
  }
  return S.Output == Format::Spirv ? Spirv : disassemble(Spirv);
}

Expected<std::string> Compilation::compile(ArrayRef<Source> Inputs) {
  if (Error Cause = readInputs(Inputs))
    return Cause;
  if (Error Cause = chooseEmitter())
    return Cause;
  Wanted.noteSymbols(*M);
  for (StringRef Entry : S.Passes.Entries)
    Wanted.Symbols.insert(Entry);
  if (Error Cause = legalize())
    return Cause;
  if (S.emitsSpirv())
    return emit();
  return S.Output == Format::Text ? textOf(*M) : bitcodeOf(*M);
}

void Compilation::run(ArrayRef<Source> Inputs,
                      function_ref<Error(StringRef)> Deliver) {
  Expected<std::string> Output = compile(Inputs);
  Report.finish(report(Output ? Deliver(*Output) : Output.takeError()));
}

} // namespace spirv_legalize
