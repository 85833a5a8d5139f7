#include "CommandLine.h"
#include "client/OptionTable.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"

using namespace llvm;

namespace spirv_legalize {

/// Without a prefix, the kept files go beside the output.
static std::string defaultTempsPrefix(const CommandLine &Line) {
  SmallString<64> Prefix(
      Line.Output.empty() || Line.Output == "-" ||
              StringRef(Line.Output).starts_with("/dev/")
          ? sys::path::filename(
                Line.Inputs[0] == "-" ? "stdin" : StringRef(Line.Inputs[0]))
          : StringRef(Line.Output));
  sys::path::replace_extension(Prefix, "");
  return Prefix.str().str();
}

static Error checkComplete(CommandLine &Line) {
  Expected<Settings> S = parseSettings(Line.Options);
  if (!S)
    return S.takeError();
  bool Runs = Line.Action != Mode::Compile;
  Line.TempsPrefix = S->TempsPrefix;
  if (Line.Inputs[0].empty())
    return makeError("no input file is given");
  if (!Line.Against.empty() &&
      (Line.Action != Mode::Check || !Line.Output.empty()))
    return makeError("--against goes with --check, and writes no output");
  if (!Line.Against.empty() && Line.Inputs.size() > 1)
    return makeError("--against takes one input");
  if (!Runs && !Line.Launch.empty())
    return makeError("'" + Line.Launch[0] + "' goes with --run or --check");
  if (Runs && none_of(Line.Launch, [](StringRef Word) {
        return Word.starts_with("--global=");
      }))
    return makeError("--global is missing: give the number of work-items");
  if (Runs && (S->Output != Format::Spirv || Line.Output == "-"))
    return makeError(
        "--run and --check make a binary module, and print only the buffers");
  if (S->Requirements && !S->emitsSpirv())
    return makeError("--requirements needs a SPIR-V module, and not "
                     "--emit=llvm or --emit=bitcode");
  if (!Runs && !S->Requirements && Line.Output.empty()) {
    if (S->Output == Format::Bitcode)
      return makeError("no output file is given; name one with -o");
    // As llvm-spirv names it.
    SmallString<64> Beside(Line.Inputs[0]);
    sys::path::replace_extension(Beside, "spv");
    Line.Output = S->Output == Format::Spirv && Line.Inputs[0] != "-"
                      ? Beside.str()
                      : "-";
  }
  for (const std::string &Input : Line.Inputs)
    if (S->emitsSpirv() && sys::fs::is_regular_file(Input) &&
        Line.Output != "-" && sys::fs::equivalent(Input, Line.Output))
      return makeError("the output '" + Line.Output +
                       "' would replace the input");
  return Error::success();
}

Expected<CommandLine> parseCommandLine(ArrayRef<const char *> Arguments) {
  BumpPtrAllocator Storage;
  SmallVector<const char *> Expanded(Arguments);
  if (Error Problem = cl::ExpansionContext(Storage, cl::TokenizeGNUCommandLine)
                          .expandResponseFiles(Expanded))
    return Problem;
  std::vector<std::string> Words(Expanded.begin(), Expanded.end());
  Expected<opt::InputArgList> Args = parseWords(Words);
  if (!Args)
    return Args.takeError();
  CommandLine Line;
  for (auto [Id, Action] : {std::pair(OPT_help, Mode::Help),
                            {OPT_version, Mode::Version},
                            {OPT_list_workarounds, Mode::ListWorkarounds}})
    if (Args->hasArg(Id)) {
      Line.Action = Action;
      return Line;
    }
  for (const opt::Arg *Given : Args->filtered(OPT_run, OPT_check)) {
    if (Line.Action != Mode::Compile)
      return makeError("give one of --run and --check, once");
    Line.Action = Given->getOption().matches(OPT_run) ? Mode::Run : Mode::Check;
  }
  Line.Inputs = Args->getAllArgValues(OPT_INPUT);
  if (Line.Inputs.empty())
    Line.Inputs.emplace_back(
        Words.empty() || sys::Process::StandardInIsUserInput() ? "" : "-");
  Line.Output = Args->getLastArgValue(OPT_output);
  Line.Against = Args->getLastArgValue(OPT_against);
  for (const opt::Arg *Given : *Args) {
    if (Given->getOption().matches(OPT_Runner))
      return makeError("'" + Given->getSpelling() +
                       "' is an option of spirv-run");
    if (Given->getOption().matches(OPT_Launch))
      Line.Launch.push_back(asWord(*Given));
    else if (Given->getOption().matches(OPT_Compilation))
      Line.Options.push_back(asWord(*Given));
    else if (Given->getOption().matches(OPT_save_temps))
      Line.Options.push_back("--save-temps=" + defaultTempsPrefix(Line));
  }
  if (Error Problem = checkComplete(Line))
    return Problem;
  return Line;
}

std::string helpText() {
  std::string Text;
  raw_string_ostream Stream(Text);
  optionTable().printHelp(Stream, "", "");
  return R"(usage: spirv-legalize IN... -o OUT [OPTIONS]
       spirv-legalize IN... --run LAUNCH
       spirv-legalize IN --check [--against FILE.spv] LAUNCH

Turns LLVM IR with integers of any width into valid OpenCL SPIR-V.
IN is text, bitcode or an archive of bitcode, and several are linked. - is
standard input or output.

)" + Text.substr(Text.find("Options:")) +
         R"(
SPEC:   i32=7  i128=0x1f  f32=1.5  {i64=1,i64=2}  local[512]
        i64[4] (zeros)  i64[3]=1,2,8  u8[4096]=random  u8[]=@FILE

Examples:
  spirv-legalize kernel.ll -o kernel.spv
  spirv-legalize kernel.bc --emit=llvm --limb-bits=32
  spirv-legalize kernel.ll --check --global 64 --arg 'i128[64]=random'

Exit status: 0 done; 1 the input is unreadable or refused, or a check found a
difference; 2 wrong usage; 3 an emitter, the validator or the device failed.
)";
}

} // namespace spirv_legalize
