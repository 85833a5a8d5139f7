#include "CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace spirv_legalize {

static bool isLaunchOption(StringRef Name) {
  return is_contained<StringRef>(
      {"kernel", "global", "local", "device", "arg", "seed", "timeout"}, Name);
}

static Error addOption(CommandLine &Line, WordReader &Reader) {
  StringRef Word = Reader.word(), Name = Reader.name();
  if (Name == "o" || Name == "against" || isLaunchOption(Name) ||
      settingTakesValue(Name)) {
    Expected<StringRef> Value = Reader.value();
    if (!Value)
      return Value.takeError();
    if (Name == "o" || Name == "against")
      (Name == "o" ? Line.Output : Line.Against) = *Value;
    else
      (isLaunchOption(Name) ? Line.Launch : Line.Options)
          .push_back(("--" + Name + "=" + *Value).str());
  } else if ((Name == "run" || Name == "check") && !Reader.hasAttachedValue()) {
    if (Line.Action != Mode::Compile)
      return makeError("give one of --run and --check, once");
    Line.Action = Name == "run" ? Mode::Run : Mode::Check;
  } else {
    Line.Options.push_back(Word.str());
  }
  return Error::success();
}

/// Without a prefix, the kept files go beside the output.
static void completeSaveTemps(CommandLine &Line) {
  SmallString<64> Prefix(Line.Output.empty() || Line.Output == "-" ||
                                 StringRef(Line.Output).starts_with("/dev/")
                             ? sys::path::filename(Line.Input == "-"
                                                       ? "stdin"
                                                       : StringRef(Line.Input))
                             : StringRef(Line.Output));
  sys::path::replace_extension(Prefix, "");
  for (std::string &Word : Line.Options)
    if (StringRef(Word).ltrim('-') == "save-temps")
      Word += ("=" + Prefix).str();
}

static Error checkComplete(CommandLine &Line) {
  Expected<Settings> S = parseSettings(Line.Options);
  if (!S)
    return S.takeError();
  bool Runs = Line.Action != Mode::Compile;
  if (Line.Input.empty())
    return makeError("no input file is given");
  if (!Line.Against.empty() &&
      (Line.Action != Mode::Check || !Line.Output.empty()))
    return makeError("--against goes with --check, and writes no output");
  if (!Runs && !Line.Launch.empty())
    return makeError("'" + Line.Launch[0] + "' goes with --run or --check");
  if (Runs && none_of(Line.Launch, [](StringRef Word) {
        return Word.starts_with("--global=");
      }))
    return makeError("--global is missing: give the number of work-items");
  if (Runs && (S->Output != Format::Spirv || Line.Output == "-"))
    return makeError(
        "--run and --check make a binary module, and print only the buffers");
  if (!Runs && Line.Output.empty()) {
    if (S->Output == Format::Spirv || S->Output == Format::Bitcode)
      return makeError("no output file is given; name one with -o");
    Line.Output = "-";
  }
  if (S->emitsSpirv() && sys::fs::is_regular_file(Line.Input) &&
      Line.Output != "-" && sys::fs::equivalent(Line.Input, Line.Output))
    return makeError("the output '" + Line.Output +
                     "' would replace the input");
  return Error::success();
}

Expected<CommandLine> parseCommandLine(ArrayRef<std::string> Words) {
  CommandLine Line;
  bool OptionsEnded = false;
  for (WordReader Reader(Words); Reader.next();) {
    if (OptionsEnded || !Reader.isOption()) {
      if (!Line.Input.empty())
        return makeError("'" + Reader.word() +
                         "' would be a second input file");
      Line.Input = Reader.word();
    } else if (Reader.word() == "--") {
      OptionsEnded = true;
    } else if (is_contained<StringRef>({"h", "help", "version"},
                                       Reader.name())) {
      Line.Action = Reader.name() == "version" ? Mode::Version : Mode::Help;
      return Line;
    } else if (Error Problem = addOption(Line, Reader)) {
      return Problem;
    }
  }
  completeSaveTemps(Line);
  if (Error Problem = checkComplete(Line))
    return Problem;
  return Line;
}

StringRef helpText() {
  return R"(usage: spirv-legalize IN -o OUT [OPTIONS]
       spirv-legalize IN --run LAUNCH
       spirv-legalize IN --check [--against FILE.spv] LAUNCH

Turns LLVM IR with integers of any width into valid OpenCL SPIR-V.
IN is text or bitcode. - is standard input or output.

  --emit=spirv|spirv-asm|llvm|bitcode   what to write (default spirv)
  --emitter=backend|translator  LLVM's back end, or llvm-spirv
  --translator=PATH             use this llvm-spirv
  --limb-bits=64|32             the widest integer for arithmetic (default 64)
  --spirv-version=1.N           the newest version to use (default 1.4)
  --spirv-ext=+A,+B             extensions that the device has
  --mtriple=TRIPLE              retarget the module, as to spirv64 or spirv32
  --keep-traps                  leave llvm.trap to the emitter, which drops it
  --no-validate                 skip the validator
  --stats                       print what was rewritten
  --remarks                     point at costly expansions
  --save-temps[=PREFIX]         keep the input, the legal IR and the module
  --help, --version

As llc and llvm-spirv take them: -filetype=obj|asm, -O0 to -O3,
--spirv-max-version=1.N, --spirv-debug-info-version=NAME.

  --run               run a kernel on an OpenCL device, and print its buffers
  --check             also run IN on the host, and compare the buffers
  --against FILE.spv  check this module in place of our own

LAUNCH: --global X[,Y,Z] [--local X[,Y,Z]] [--kernel NAME] [--device TEXT]
        [--seed N] [--timeout SECONDS] --arg SPEC...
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
