#include "client/Settings.h"
#include "Kernel/Device.h"
#include "Kernel/Faults.h"
#include "Kernel/Limits.h"
#include "client/OptionTable.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace spirv_legalize {

template <typename T, typename Choice>
static Error
choose(T &Field, const opt::Arg &Given,
       std::initializer_list<std::pair<StringRef, Choice>> Choices) {
  StringRef Name = Given.getOption().getName().drop_back(),
            Value = Given.getValue();
  for (auto [Spelling, Meaning] : Choices)
    if (Spelling == Value) {
      Field = Meaning;
      return Error::success();
    }
  return makeError("--" + Name + " takes " +
                   join(make_first_range(Choices), "|") + ", not '" + Value +
                   "'");
}

static Error addExtensions(std::vector<std::string> &Enabled, StringRef List) {
  for (StringRef Entry : split(List, ',')) {
    if (Entry.empty())
      continue;
    bool Disable = Entry.starts_with("-");
    StringRef Name = Entry.drop_front(Disable || Entry.starts_with("+"));
    if (Name != "all" &&
        (!Name.starts_with("SPV_") || Name == Entry ||
         !all_of(Name, [](char C) { return isAlnum(C) || C == '_'; })))
      return makeError("--spirv-ext takes +SPV_NAME or -SPV_NAME, not '" +
                       Entry + "'");
    erase_if(Enabled, [&](StringRef Old) {
      return Name == "all" || Old.ltrim('-') == Name;
    });
    // Odd widths are always legalized.
    if (Name.ends_with("_arbitrary_precision_integers") ||
        Name == "SPV_INTEL_int4")
      continue;
    if (!Disable)
      Enabled.push_back(Name.str());
    else if (is_contained(Enabled, "all"))
      Enabled.push_back(Entry.str());
  }
  return Error::success();
}

static Error applyOption(Settings &S, const opt::Arg &Given) {
  StringRef Value = Given.getNumValues() ? Given.getValue() : "";
  switch (Given.getOption().getID()) {
  case OPT_emit:
    return choose<Format, Format>(S.Output, Given,
                                  {{"spirv", Format::Spirv},
                                   {"spirv-asm", Format::SpirvAssembly},
                                   {"llvm", Format::Text},
                                   {"bitcode", Format::Bitcode}});
  case OPT_filetype:
    return choose<Format, Format>(
        S.Output, Given,
        {{"obj", Format::Spirv}, {"asm", Format::SpirvAssembly}});
  case OPT_emitter:
    return choose<Emitter, Emitter>(
        S.Passes.TargetEmitter, Given,
        {{"backend", Emitter::Backend}, {"translator", Emitter::Translator}});
  case OPT_limb_bits:
    return choose<unsigned, unsigned>(S.Passes.LimbBits, Given,
                                      {{"64", 64}, {"32", 32}});
  case OPT_float_bits:
    return choose<unsigned, unsigned>(S.Passes.FloatBits, Given,
                                      {{"64", 64}, {"32", 32}});
  case OPT_failures:
    return choose<FailureReport, FailureReport>(
        S.Passes.Failures, Given,
        {{"print", FailureReport::Print},
         {"state", FailureReport::State},
         {"silent", FailureReport::Silent}});
  case OPT_entry:
    S.Passes.Entries.push_back(Value.str());
    break;
  case OPT_max_call_depth:
    if (Value.getAsInteger(10, S.Passes.MaxCallDepth) ||
        !isCallDepth(S.Passes.MaxCallDepth))
      return makeError("--max-call-depth takes a number from 1 to " +
                       Twine(MaxCallDepthLimit) + ", not '" + Value + "'");
    break;
  case OPT_no_undefined:
    S.Passes.NoUndefined = true;
    break;
  case OPT_heap_size:
    if (Value.getAsInteger(10, S.Passes.HeapSize) ||
        !isHeapSize(S.Passes.HeapSize))
      return makeError("--heap-size takes a number of bytes from " +
                       Twine(MinHeapSize) + " to " + Twine(MaxHeapSize) +
                       ", not '" + Value + "'");
    break;
  case OPT_spirv_version:
  case OPT_spirv_max_version:
    return choose<std::optional<unsigned>, unsigned>(S.MinorVersion, Given,
                                                     {{"1.0", 0},
                                                      {"1.1", 1},
                                                      {"1.2", 2},
                                                      {"1.3", 3},
                                                      {"1.4", 4},
                                                      {"1.5", 5},
                                                      {"1.6", 6}});
  case OPT_spirv_ext:
    return addExtensions(S.Passes.Extensions, Value);
  case OPT_driver:
    if (Error Problem = addDrivers(S.Passes.Drivers, Value))
      return makeError("--" + toString(std::move(Problem)));
    break;
  case OPT_address_space:
    if (Error Problem = addAddressSpace(S.Passes, Value))
      return makeError("--" + toString(std::move(Problem)));
    break;
  case OPT_no_workaround:
    return disableWorkarounds(S.Passes, Value);
  case OPT_mtriple:
    S.Triple = Value;
    if (!isOpenCLTarget(Triple(Value)))
      return makeError(
          "--mtriple takes a spir, spir64, spirv32 or spirv64 triple, not '" +
          Value + "'");
    break;
  case OPT_translator:
    S.Translator = Value;
    S.Passes.TargetEmitter = Emitter::Translator;
    break;
  case OPT_debug_info_version:
    S.DebugInfoVersion = Value;
    if (!is_contained<StringRef>({"legacy", "ocl-100", "nonsemantic-shader-100",
                                  "nonsemantic-shader-200"},
                                 Value))
      return makeError("--spirv-debug-info-version does not know '" + Value +
                       "'");
    break;
  case OPT_save_temps_as:
    S.TempsPrefix = Value;
    break;
  case OPT_no_validate:
    S.Validate = false;
    break;
  case OPT_keep_traps:
    S.Passes.KeepTraps = true;
    break;
  case OPT_requirements:
    S.Requirements = true;
    break;
  case OPT_allow_unknown_intrinsics:
  case OPT_allow_intrinsics:
    for (StringRef Prefix : split(Value, ','))
      S.Passes.ImportedIntrinsics.push_back(Prefix.str());
    S.TranslatorOptions.push_back(asWord(Given));
    break;
  case OPT_stats:
    S.Stats = true;
    break;
  case OPT_remarks:
  case OPT_pass_remarks:
    S.Remarks = true;
    break;
  default:
    if (Given.getOption().matches(OPT_PassedOn))
      S.TranslatorOptions.push_back(asWord(Given));
    else if (!Given.getOption().matches(OPT_Compilation))
      return makeError("unknown option '" + Given.getSpelling() + "'");
  }
  return Error::success();
}

Expected<Settings> parseSettings(ArrayRef<std::string> Words) {
  Expected<opt::InputArgList> Args = parseWords(Words);
  if (!Args)
    return Args.takeError();
  Settings S;
  if (Args->hasArg(OPT_driver))
    S.Passes.Drivers.clear();
  for (const opt::Arg *Given : *Args)
    if (Error Problem = applyOption(S, *Given))
      return Problem;
  return S;
}

} // namespace spirv_legalize
