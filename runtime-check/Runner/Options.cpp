#include "Runner/Options.h"
#include "client/OptionTable.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace spirv_run {

/// Keeps products of sizes from overflowing.
constexpr uint64_t MaxWorkItems = uint64_t(1) << 48;

static MaybeFailure parseSizes(const std::string &Flag, const std::string &Text,
                               std::vector<size_t> &Sizes) {
  Sizes.clear();
  uint64_t Items = 1;
  for (size_t Start = 0; Start <= Text.size();) {
    size_t End = std::min(Text.find(',', Start), Text.size());
    uint64_t Size = parseDecimal(Text.substr(Start, End - Start)).value_or(0);
    if (!Size || Sizes.size() == 3)
      return badUsage(Flag + " takes X[,Y[,Z]], each 1 or more, not '" + Text +
                      "'");
    if (Size > MaxWorkItems / Items)
      return badUsage(Flag + " " + Text + " is more than 2^48 work-items");
    Items *= Size;
    Sizes.push_back(Size);
    Start = End + 1;
  }
  return {};
}

static MaybeFailure parseSeed(const std::string &Text, uint64_t &Seed) {
  std::optional<uint64_t> Value = parseDecimal(Text);
  if (!Value)
    return badUsage("--seed takes a number from 0 to 2^64-1, not '" + Text +
                    "'");
  Seed = *Value;
  return {};
}

static MaybeFailure parseTimeout(const std::string &Text, double &Seconds) {
  char *End = nullptr;
  Seconds = std::strtod(Text.c_str(), &End);
  if (*End || !std::isfinite(Seconds) || Seconds <= 0)
    return badUsage("--timeout takes a number of seconds above 0, not '" +
                    Text + "'");
  return {};
}

static MaybeFailure parseWrite(const std::string &Text, Options &Opts) {
  size_t Equals = Text.find('=');
  std::optional<uint64_t> Index = parseDecimal(Text.substr(0, Equals));
  if (!Index || Equals >= Text.size() - 1)
    return badUsage("--write takes N=FILE, not '" + Text + "'");
  Opts.Writes[*Index] = Text.substr(Equals + 1);
  return {};
}

static MaybeFailure applyOption(Options &Opts, const llvm::opt::Arg &Given) {
  using namespace spirv_legalize;
  std::string Flag = Given.getSpelling().rtrim('=').str(),
              Value = Given.getNumValues() ? Given.getValue() : "";
  if (Given.getNumValues() && Value.empty())
    return badUsage(Flag + " needs a value");
  switch (Given.getOption().getID()) {
  case OPT_INPUT:
    if (!std::exchange(Opts.Module, Value).empty())
      return badUsage(
          "'" + Value +
          "' would be a second input file; each SPEC needs its own --arg");
    return {};
  case OPT_arg:
    Opts.Specs.push_back(Value);
    return {};
  case OPT_write:
    return parseWrite(Value, Opts);
  case OPT_global:
    return parseSizes(Flag, Value, Opts.Global);
  case OPT_local:
    return parseSizes(Flag, Value, Opts.Local);
  case OPT_seed:
    return parseSeed(Value, Opts.Seed);
  case OPT_timeout:
    return parseTimeout(Value, Opts.TimeoutSeconds);
  default:
    if (llvm::any_of(
            llvm::ArrayRef{OPT_Launch, OPT_Runner, OPT_help, OPT_version},
            [&](OptionId Id) { return Given.getOption().matches(Id); }))
      return {};
    return badUsage("unknown option '" + Flag + "'; see spirv-run --help");
  }
}

static MaybeFailure checkComplete(const Options &Opts) {
  if (Opts.Help || Opts.Version || Opts.ListDevices)
    return {};
  if (Opts.Module.empty() && Opts.Reference.empty())
    return badUsage("no SPIR-V file given; see spirv-run --help");
  if (Opts.Global.empty())
    return badUsage("--global is missing: give the number of work-items");
  if (!Opts.Local.empty() && Opts.Local.size() != Opts.Global.size())
    return badUsage(
        "--local and --global must have the same number of dimensions");
  if (Opts.SubGroupSize && !Opts.Reference.empty())
    return badUsage(
        "--sub-group-size runs nothing, so it cannot go with --reference");
  return {};
}

Result<Options> parseOptions(const std::vector<std::string> &Words) {
  using namespace spirv_legalize;
  llvm::Expected<llvm::opt::InputArgList> Args = parseWords(Words);
  if (!Args)
    return badUsage(toString(Args.takeError()) + "; see spirv-run --help");
  Options Opts;
  for (const llvm::opt::Arg *Given : *Args)
    if (MaybeFailure Error = applyOption(Opts, *Given))
      return *Error;
  for (auto [Id, Field] : {std::pair(OPT_help, &Opts.Help),
                           {OPT_version, &Opts.Version},
                           {OPT_end_with_parent, &Opts.EndWithParent},
                           {OPT_exact, &Opts.Exact},
                           {OPT_hex, &Opts.Hex},
                           {OPT_list_devices, &Opts.ListDevices},
                           {OPT_sub_group_size, &Opts.SubGroupSize}})
    *Field = Args->hasArg(Id);
  for (auto [Id, Field] : {std::pair(OPT_kernel, &Opts.Kernel),
                           {OPT_device, &Opts.Device},
                           {OPT_reference, &Opts.Reference},
                           {OPT_legalized, &Opts.Legalized}})
    *Field = Args->getLastArgValue(Id);
  if (MaybeFailure Error = checkComplete(Opts))
    return *Error;
  return Opts;
}

const char *helpText() {
  return R"(usage: spirv-run FILE.spv --global X[,Y,Z] [OPTIONS] --arg SPEC...
       spirv-run --reference FILE.ll --global X[,Y,Z] [OPTIONS] --arg SPEC...
       spirv-run --list-devices

Runs an OpenCL SPIR-V kernel and prints its buffers.

  --kernel NAME       the kernel; needed if several fit the arguments
  --global X[,Y,Z]    the number of work-items
  --local X[,Y,Z]     the work-group size (default: the one that the kernel
                      requires, or the largest divisor of X up to 64)
  --arg SPEC          the next argument
  --seed N            the seed of random values (default 1)
  --device TEXT       use the first device whose name or platform holds TEXT
  --timeout SECONDS   the time limit of each run (default 60)
  --reference FILE    also run this LLVM IR on the host, and compare the buffers;
                      with no FILE.spv, print the host's buffers
  --legalized FILE    the IR that the emitter got, to tell whose fault a mismatch is
  --exact             allow no error in a division, a square root or a math function
  --hex               print the bits of each element in hexadecimal
  --write N=FILE      write the bytes of argument N to a file, and do not print it
  --sub-group-size    print the kernel's sub-group size in place of running it
  --end-with-parent   stop when the program that started this one ends
  --list-devices      print the OpenCL devices
  --help, --version

SPEC, where a type is iN or uN (N from 1 to 4096), f16, f32 or f64:
  i32=7  i128=-0x1f  f32=1.5  u64=random    a value
  {i64=1,{i8=2,f32=3}}                      a struct, laid out as in C
  i64[4]  i64[3]=1,2,8  u8[4096]=random     a buffer: zeros, a list, random
  u8[]=@FILE                                a buffer with a file's bytes
  {i32,f32}[2]={1,0.5},{2,1.5}              a buffer of structs
  local[512]                                local memory, in bytes

Examples:
  spirv-run range.spv --global 4 --arg 'i64[4]' --arg '{i64=1,i64=2,i64=8}'
  spirv-run add.spv --global 64 --arg 'i24[64]=random' --reference add.ll

Exit status: 0 done; 1 bad input, or the buffers differ; 2 wrong usage;
3 the device or the host run failed.
)";
}

} // namespace spirv_run
