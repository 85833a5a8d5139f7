#include "Client/Settings.h"
#include "Target/Device.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace spirv_legalize {

bool WordReader::next() {
  if (Rest.empty())
    return false;
  Word = Rest.front();
  Rest = Rest.drop_front();
  return true;
}

Expected<StringRef> WordReader::value() {
  auto [Flag, Attached] = Word.split('=');
  if (hasAttachedValue())
    return Attached;
  if (!next())
    return makeError(Flag + " needs a value");
  return Word;
}

template <typename T, typename Choice>
static Error
choose(T &Field, StringRef Name, StringRef Value,
       std::initializer_list<std::pair<StringRef, Choice>> Choices) {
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

bool settingTakesValue(StringRef Name) {
  return is_contained<StringRef>(
      {"emit", "emitter", "filetype", "limb-bits", "mtriple",
       "spirv-debug-info-version", "spirv-ext", "spirv-max-version",
       "spirv-version", "translator", "pass-remarks"},
      Name);
}

static Error setValue(Settings &S, StringRef Name, StringRef Value) {
  if (Name == "emit")
    return choose<Format, Format>(S.Output, Name, Value,
                                  {{"spirv", Format::Spirv},
                                   {"spirv-asm", Format::SpirvAssembly},
                                   {"llvm", Format::Text},
                                   {"bitcode", Format::Bitcode}});
  if (Name == "filetype")
    return choose<Format, Format>(
        S.Output, Name, Value,
        {{"obj", Format::Spirv}, {"asm", Format::SpirvAssembly}});
  if (Name == "emitter")
    return choose<Emitter, Emitter>(
        S.Passes.TargetEmitter, Name, Value,
        {{"backend", Emitter::Backend}, {"translator", Emitter::Translator}});
  if (Name == "limb-bits")
    return choose<unsigned, unsigned>(S.Passes.LimbBits, Name, Value,
                                      {{"64", 64}, {"32", 32}});
  if (Name == "spirv-version" || Name == "spirv-max-version")
    return choose<std::optional<unsigned>, unsigned>(S.MinorVersion, Name,
                                                     Value,
                                                     {{"1.0", 0},
                                                      {"1.1", 1},
                                                      {"1.2", 2},
                                                      {"1.3", 3},
                                                      {"1.4", 4},
                                                      {"1.5", 5},
                                                      {"1.6", 6}});
  if (Name == "spirv-ext")
    return addExtensions(S.Passes.Extensions, Value);
  if (Name == "mtriple") {
    S.Triple = Value;
    if (!isOpenCLTarget(Triple(Value)))
      return makeError(
          "--mtriple takes a spir, spir64, spirv32 or spirv64 triple, not '" +
          Value + "'");
  } else if (Name == "translator") {
    S.Translator = Value;
    S.Passes.TargetEmitter = Emitter::Translator;
  } else if (Name == "pass-remarks") {
    S.Remarks = true;
  } else {
    S.DebugInfoVersion = Value;
    if (!is_contained<StringRef>({"legacy", "ocl-100", "nonsemantic-shader-100",
                                  "nonsemantic-shader-200"},
                                 Value))
      return makeError("--" + Name + " does not know '" + Value + "'");
  }
  return Error::success();
}

static bool setSwitch(Settings &S, StringRef Name) {
  if (Name == "no-validate")
    S.Validate = false;
  else if (Name == "keep-traps")
    S.Passes.KeepTraps = true;
  else if (Name == "stats")
    S.Stats = true;
  else if (Name == "remarks")
    S.Remarks = true;
  else // The device optimizes, and the back end is right more often at -O0.
    return is_contained<StringRef>({"O0", "O1", "O2", "O3"}, Name);
  return true;
}

Expected<Settings> parseSettings(ArrayRef<std::string> Words) {
  Settings S;
  for (WordReader Reader(Words); Reader.next();) {
    StringRef Name = Reader.isOption() ? Reader.name() : "";
    if (settingTakesValue(Name)) {
      Expected<StringRef> Value = Reader.value();
      if (Error Problem = Value ? setValue(S, Name, *Value) : Value.takeError())
        return Problem;
    } else if (Name == "save-temps" && Reader.hasAttachedValue()) {
      S.TempsPrefix = cantFail(Reader.value());
    } else if (Reader.hasAttachedValue() || !setSwitch(S, Name)) {
      return makeError("unknown option '" + Reader.word() + "'");
    }
  }
  return S;
}

} // namespace spirv_legalize
