#include "Runner/Devices.h"

#include "Runner/Child.h"

#include <cstdlib>
#include <cstring>

namespace spirv_run {
namespace {

constexpr const char *InstallAdvice =
    "Install a driver that takes SPIR-V, such as pocl-cpu 7.1 from conda-forge "
    "(./dev build does), and set "
    "OCL_ICD_VENDORS to the folder of its .icd file. Debian 12's pocl takes no "
    "SPIR-V.";

struct Device {
  cl_device_id Id;
  std::string Name, Platform, Languages;

  bool takesSPIRV() const { return Languages.find("SPIR-V") != Languages.npos; }
  std::string title() const { return Name + " (" + Platform + ")"; }
  std::string line() const {
    return title() + ": " + (takesSPIRV() ? Languages : "no SPIR-V") + "\n";
  }
};

template <typename Id, typename Query, typename... Keys>
std::vector<Id> queryIds(Query Get, Keys... Key) {
  cl_uint Count = 0;
  if (Get(Key..., 0, nullptr, &Count) != CL_SUCCESS || !Count)
    return {};
  std::vector<Id> Ids(Count);
  if (Get(Key..., Count, Ids.data(), nullptr) != CL_SUCCESS)
    return {};
  return Ids;
}

/// An empty folder leaves the choice to the ICD loader.
std::vector<Device> loadDevices(const std::string &VendorFolder) {
  if (!VendorFolder.empty())
    setenv("OCL_ICD_VENDORS", VendorFolder.c_str(), /*replace=*/1);
  std::vector<Device> Devices;
  for (cl_platform_id Platform : queryIds<cl_platform_id>(clGetPlatformIDs))
    for (cl_device_id Id :
         queryIds<cl_device_id>(clGetDeviceIDs, Platform, CL_DEVICE_TYPE_ALL))
      Devices.push_back(
          {Id, queryText(clGetDeviceInfo, Id, CL_DEVICE_NAME),
           queryText(clGetPlatformInfo, Platform, CL_PLATFORM_NAME),
           queryText(clGetDeviceInfo, Id, CL_DEVICE_IL_VERSION)});
  return Devices;
}

/// A build folder's own device comes before the system's. The loader reads one
/// folder a process.
std::vector<std::string> vendorFolders() {
  std::filesystem::path Own = internalPath("vendors");
  std::error_code Ignored;
  const char *Chosen = std::getenv("OCL_ICD_VENDORS");
  if ((Chosen && *Chosen) || !std::filesystem::is_directory(Own, Ignored))
    return {""};
  return {Own.string() + "/", ""};
}

/// Stops at the first device that Wanted accepts. If there is none, the reply
/// lists them all.
Result<Reply> search(double TimeoutSeconds,
                     const std::function<bool(const Device &)> &Wanted,
                     const std::function<Result<Reply>(cl_device_id)> &Work) {
  Reply Seen;
  for (const std::string &Folder : vendorFolders()) {
    Result<Reply> Outcome =
        runInChild("the device run", TimeoutSeconds, [&](int) -> Result<Reply> {
          Reply Unsuitable;
          for (const Device &Candidate : loadDevices(Folder)) {
            if (Wanted(Candidate)) {
              Result<Reply> Done = Work(Candidate.Id);
              if (Done)
                Done->Device = Candidate.title();
              return Done;
            }
            Unsuitable.DeviceList += Candidate.line();
          }
          return Unsuitable;
        });
    if (!Outcome || !Outcome->Device.empty())
      return Outcome;
    Seen.DeviceList += Outcome->DeviceList;
  }
  if (Seen.DeviceList.empty())
    return runFailed(std::string("no OpenCL device found\n") + InstallAdvice);
  return Seen;
}

} // namespace

Result<std::string> listDevices(double TimeoutSeconds) {
  Result<Reply> Seen =
      search(TimeoutSeconds, [](const Device &) { return false; }, nullptr);
  if (!Seen)
    return Seen.failure();
  return Seen->DeviceList;
}

Result<Reply>
withDevice(const std::string &Filter, double TimeoutSeconds,
           const std::function<Result<Reply>(cl_device_id)> &Work) {
  auto Wanted = [&](const Device &Candidate) {
    return Candidate.takesSPIRV() &&
           strcasestr(Candidate.title().c_str(), Filter.c_str());
  };
  Result<Reply> Outcome = search(TimeoutSeconds, Wanted, Work);
  if (!Outcome || !Outcome->Device.empty())
    return Outcome;
  std::string Matching = Filter.empty() ? "" : " that matches '" + Filter + "'";
  return runFailed("no OpenCL device" + Matching +
                   " takes SPIR-V; the devices are:\n" + Outcome->DeviceList +
                   InstallAdvice);
}

} // namespace spirv_run
