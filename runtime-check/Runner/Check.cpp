#include "Runner/Check.h"
#include "Runner/DeviceRun.h"
#include "Runner/Devices.h"
#include "Runner/Kernels.h"
#include "Runner/Reference.h"
#include <sstream>

namespace spirv_run {

constexpr unsigned PerturbedRuns = 8;

namespace {

class Checker {
public:
  Checker(const Options &Opts, const Bytes &Module, const Launch &Run,
          const Kernel &Target)
      : Reference(Opts.Reference), Opts(Opts), Module(Module), Run(Run),
        Target(Target) {}

  Result<Report> compare(const Reply &Device);
  std::string blame(const Reply &Device);

  /// The IR that the host runs.
  std::string Reference;

private:
  Result<Reply> runHost(const std::string &Path, const Reply &Device,
                        unsigned Perturbation = 0) const {
    // pocl honours a required size, but its query does not report it.
    HostRequest Request{Path,
                        Target.RequiredSubGroupSize
                            ? Target.RequiredSubGroupSize
                            : Device.SubGroupSize,
                        Run, Perturbation};
    if (!Target.State.empty() && Path == Opts.Legalized)
      Request.Run.Arguments.push_back({ArgumentKind::Buffer, {}, Target.State});
    return runOnHost(Request, Opts.TimeoutSeconds);
  }
  const char *verdictOn(Result<Reply> Outcome);
  const char *verdictOnDevice(const std::string &Name,
                              const char *BuildOptions) {
    return verdictOn(
        withDevice(Name, Opts.TimeoutSeconds, [&](cl_device_id Id) {
          return runOnDevice(Id, Module, Run, BuildOptions);
        }));
  }

  const Options &Opts;
  const Bytes &Module;
  const Launch &Run;
  const Kernel &Target;
};

} // namespace

Result<Report> Checker::compare(const Reply &Device) {
  std::vector<Reply> Hosts;
  for (unsigned Perturbation = 0;; ++Perturbation) {
    Result<Reply> Host = runHost(Reference, Device, Perturbation);
    if (Host)
      Hosts.push_back(std::move(*Host));
    else if (!Perturbation)
      return Host.failure();
    // A race need not show in one run.
    if (Hosts[0].HasSharedUpdate && !hasAtomics(Module))
      return Report{"mismatch: the kernel updates shared memory atomically, "
                    "and the module has no atomic operation\n",
                    ExitStatus::Different};
    Report Found = compareBuffers(Opts, Run, Device, Hosts);
    if (Found.Status != ExitStatus::Different || Opts.Exact ||
        !Hosts[0].HasInexact || Perturbation == PerturbedRuns)
      return Found;
  }
}

const char *Checker::verdictOn(Result<Reply> Outcome) {
  Result<Report> Found = Outcome ? compare(*Outcome) : Outcome.failure();
  return !Found                                   ? "does not run\n"
         : Found->Status != ExitStatus::Different ? "is right\n"
                                                  : "is wrong\n";
}

std::string Checker::blame(const Reply &Device) {
  std::string Text;
  if (!Opts.Legalized.empty() && Reference != Opts.Legalized) {
    Result<Reply> Legal = runHost(Opts.Legalized, Device);
    if (Legal)
      Legal->SubGroupSize = Device.SubGroupSize;
    Text += std::string("on the host, the legalized IR ") +
            verdictOn(std::move(Legal));
  }
  Text += std::string("with the driver's optimizer off, the module ") +
          verdictOnDevice(Device.Device, "-cl-opt-disable");
  Result<std::string> List = listDevices(Opts.TimeoutSeconds);
  std::istringstream Lines(List ? *List : "");
  for (std::string Line; std::getline(Lines, Line);)
    if (std::string Name = Line.substr(0, Line.find("): SPIR-V") + 1);
        !Name.empty() && Name != Device.Device)
      Text += "on " + Name + ", the module " + verdictOnDevice(Name, "");
  return Text;
}

Result<Report> check(const Options &Opts, const Bytes &Module,
                     const Launch &Run, const Kernel &Target,
                     Result<Reply> Device) {
  if (!Device) {
    Failure Cause = Device.failure();
    if (Cause.Message.find("crashed") != std::string::npos)
      if (Result<Reply> Host =
              runOnHost({Opts.Reference, Target.RequiredSubGroupSize, Run},
                        Opts.TimeoutSeconds);
          !Host)
        Cause.Message += "\n" + Host.failure().Message;
    return Cause;
  }
  Checker Runs(Opts, Module, Run, Target);
  Result<Report> Found = Runs.compare(*Device);
  if (!Found && Found.failure().Status == ExitStatus::BadInput &&
      !Opts.Legalized.empty()) {
    std::string Note = "note: the host ran the legalized IR, so only the "
                       "emitter and the device are checked. " +
                       Found.failure().Message + "\n";
    Runs.Reference = Opts.Legalized;
    Result<Report> Second = Runs.compare(*Device);
    if (Second)
      Second->Text += Note;
    if (Second || Second.failure().Status != ExitStatus::BadInput)
      Found = std::move(Second);
  }
  if (Found && Found->Status == ExitStatus::Different)
    Found->Text += Runs.blame(*Device);
  return Found;
}

} // namespace spirv_run
