#include "Parameters.h"
#include "Kernel/Faults.h"
#include "Kernel/Limits.h"
#include "Support/Problem.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace spirv_legalize {

/// Indexed by Emitter.
constexpr StringLiteral EmitterNames[] = {"any", "backend", "translator"};
/// Indexed by FailureReport.
constexpr StringLiteral ReportNames[] = {"print", "state", "silent"};

static Error addParameter(StringRef Text, Options &Opts) {
  auto [Name, Value] = Text.split('=');
  unsigned Number = 0;
  if (Name == "driver")
    return addDrivers(Opts.Drivers, Value);
  if (Name == "address-space")
    return addAddressSpace(Opts, Value);
  if (Name == "no-workaround")
    return disableWorkarounds(Opts, Value);
  if (Name == "ext" && Name != Text)
    Opts.Extensions.push_back(Value.ltrim('+').str());
  else if (Name == "emitter" && is_contained(EmitterNames, Value))
    Opts.TargetEmitter = Emitter(find(EmitterNames, Value) - EmitterNames);
  else if (Name == "failures" && is_contained(ReportNames, Value))
    Opts.Failures = FailureReport(find(ReportNames, Value) - ReportNames);
  else if (Name == "entry" && !Value.empty())
    Opts.Entries.push_back(Value.str());
  else if (Name == "max-call-depth" && to_integer(Value, Number, 10) &&
           isCallDepth(Number))
    Opts.MaxCallDepth = Number;
  else if (Name == "heap-size" && to_integer(Value, Number, 10) &&
           isHeapSize(Number))
    Opts.HeapSize = Number;
  else if (Text == "float-bits=64" || Text == "float-bits=32")
    Opts.FloatBits = Value == "32" ? 32 : 64;
  else if (Text == "keep-traps")
    Opts.KeepTraps = true;
  else if (Text == "no-undefined")
    Opts.NoUndefined = true;
  else if (Text == "llc-O0")
    Opts.BackendOptimizes = false;
  else if (Name != "limb-bits" || Value.getAsInteger(10, Opts.LimbBits) ||
           !is_contained({8U, 16U, 32U, 64U}, Opts.LimbBits))
    return makeError(
        "unknown parameter '" + Text +
        "'; there are limb-bits=64|32, emitter=any|backend|translator, "
        "driver=NAME, ext=NAME, entry=NAME, max-call-depth=N, heap-size=BYTES, "
        "failures=print|state|silent, float-bits=64|32, no-workaround=NAME, "
        "address-space=N:KIND, no-undefined, keep-traps and llc-O0");
  return Error::success();
}

Expected<Options> parseParameters(StringRef Text) {
  Options Opts;
  Opts.Drivers.clear();
  for (StringRef Parameter : split(Text, ';'))
    if (Error Problem = Parameter.empty() ? Error::success()
                                          : addParameter(Parameter, Opts))
      return Problem;
  if (Opts.Drivers.empty())
    Opts.Drivers = Options().Drivers;
  return Opts;
}

std::string printParameters(const Options &Opts) {
  const Options Defaults;
  SmallVector<std::string> Words;
  if (Opts.LimbBits != Defaults.LimbBits)
    Words.push_back("limb-bits=" + utostr(Opts.LimbBits));
  if (Opts.TargetEmitter != Defaults.TargetEmitter)
    Words.push_back(
        ("emitter=" + EmitterNames[size_t(Opts.TargetEmitter)]).str());
  if (Opts.Drivers != Defaults.Drivers)
    for (Driver Next : Opts.Drivers)
      Words.push_back(("driver=" + DriverNames[size_t(Next)]).str());
  for (const std::string &Name : Opts.Extensions)
    Words.push_back("ext=" + Name);
  for (const std::string &Name : Opts.DisabledWorkarounds)
    Words.push_back("no-workaround=" + Name);
  for (const std::string &Name : Opts.Entries)
    Words.push_back("entry=" + Name);
  for (auto [Own, Space] : Opts.AddressSpaces)
    Words.push_back(
        ("address-space=" + Twine(Own) + ":" + SpaceNames[Space]).str());
  if (Opts.MaxCallDepth != Defaults.MaxCallDepth)
    Words.push_back("max-call-depth=" + utostr(Opts.MaxCallDepth));
  if (Opts.HeapSize != Defaults.HeapSize)
    Words.push_back("heap-size=" + utostr(Opts.HeapSize));
  if (Opts.Failures != Defaults.Failures)
    Words.push_back(("failures=" + ReportNames[size_t(Opts.Failures)]).str());
  if (Opts.FloatBits != Defaults.FloatBits)
    Words.push_back("float-bits=" + utostr(Opts.FloatBits));
  if (Opts.NoUndefined)
    Words.push_back("no-undefined");
  if (Opts.KeepTraps)
    Words.push_back("keep-traps");
  if (!Opts.BackendOptimizes)
    Words.push_back("llc-O0");
  return Words.empty() ? "" : "<" + join(Words, ";") + ">";
}

} // namespace spirv_legalize
