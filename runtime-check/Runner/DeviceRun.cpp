// This runs in a child process that ends right after, so no OpenCL object is
// released.

#include "Runner/DeviceRun.h"

#include "Runner/Devices.h"
#include "Runner/Kernels.h"
#include "spirv-legalize/launch.h"

#include <cstdlib>
#include <sstream>
#include <unistd.h>

namespace spirv_run {
namespace {

std::string errorName(cl_int Code) {
  switch (Code) {
#define NAME(Error)                                                            \
  case Error:                                                                  \
    return #Error;
    NAME(CL_BUILD_PROGRAM_FAILURE)
    NAME(CL_COMPILER_NOT_AVAILABLE)
    NAME(CL_DEVICE_NOT_AVAILABLE)
    NAME(CL_INVALID_ARG_SIZE)
    NAME(CL_INVALID_ARG_VALUE)
    NAME(CL_INVALID_BINARY)
    NAME(CL_INVALID_BUFFER_SIZE)
    NAME(CL_INVALID_GLOBAL_WORK_SIZE)
    NAME(CL_INVALID_KERNEL_ARGS)
    NAME(CL_INVALID_KERNEL_NAME)
    NAME(CL_INVALID_OPERATION)
    NAME(CL_INVALID_VALUE)
    NAME(CL_INVALID_WORK_GROUP_SIZE)
    NAME(CL_INVALID_WORK_ITEM_SIZE)
    NAME(CL_MEM_OBJECT_ALLOCATION_FAILURE)
    NAME(CL_OUT_OF_HOST_MEMORY)
    NAME(CL_OUT_OF_RESOURCES)
#undef NAME
  default:
    return "OpenCL error " + std::to_string(Code);
  }
}

Failure cannot(const std::string &Action, cl_int Code) {
  return runFailed("the device cannot " + Action + ": " + errorName(Code));
}

template <typename T> T deviceNumber(cl_device_id Device, cl_device_info Key) {
  T Value = 0;
  clGetDeviceInfo(Device, Key, sizeof(T), &Value, nullptr);
  return Value;
}

bool hasLinker() {
  const char *Path = std::getenv("PATH");
  std::istringstream Folders(Path ? Path : "");
  for (std::string Folder; std::getline(Folders, Folder, ':');)
    if (access((Folder + "/ld").c_str(), X_OK) == 0)
      return true;
  return false;
}

class DeviceRun {
public:
  DeviceRun(cl_device_id Device, const Launch &Run)
      : Device(Device), Run(Run) {}

  MaybeFailure build(const Bytes &Module, const char *BuildOptions = "") {
    cl_int Code = CL_SUCCESS;
    Context = clCreateContext(nullptr, 1, &Device, nullptr, nullptr, &Code);
    if (Code != CL_SUCCESS)
      return cannot("create a context", Code);
    if (auto Bits = deviceNumber<cl_uint>(Device, CL_DEVICE_ADDRESS_BITS);
        Bits != addressBitsOf(Module))
      return runFailed(
          "the module has " + std::to_string(addressBitsOf(Module)) +
          "-bit addresses, and the device " + std::to_string(Bits) +
          "-bit ones; compile it with --mtriple=spirv" + std::to_string(Bits));
    Code = spvl_build(&Program, Context, Device, Module.data(), Module.size(),
                      BuildOptions);
    if (Code != CL_SUCCESS)
      return lastFailure(
          Code,
          Program.program
              ? ""
              : "The module is SPIR-V " + std::to_string(Module[6]) + "." +
                    std::to_string(Module[5]) + "; the device takes " +
                    queryText(clGetDeviceInfo, Device, CL_DEVICE_IL_VERSION));
    Kernel = clCreateKernel(Program.program, Run.Kernel.c_str(), &Code);
    if (Code != CL_SUCCESS)
      return cannot("create kernel '" + Run.Kernel + "'", Code);
    return {};
  }

  size_t subGroupSize() const {
    size_t Size = 0;
    auto Query = hasVersion(2, 1)
                     ? clGetKernelSubGroupInfo
                     : extension<decltype(clGetKernelSubGroupInfo)>(
                           "clGetKernelSubGroupInfoKHR");
    if (!Query)
      return 0;
    cl_int Code =
        Query(Kernel, Device, CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE,
              Run.Dimensions * sizeof(size_t), Run.Local.data(), sizeof(Size),
              &Size, nullptr);
    return Code == CL_SUCCESS ? Size : 0;
  }

  MaybeFailure setArguments() {
    size_t LocalBytes = 0;
    for (const Argument &Arg : Run.Arguments) {
      if (cl_int Code = addArgument(Arg))
        return cannot("take arg " + std::to_string(Buffers.size() - 1), Code);
      LocalBytes += Arg.Kind == ArgumentKind::Local ? Arg.Data.size() : 0;
    }
    // pocl aborts in place of returning an error.
    if (auto Limit = deviceNumber<cl_ulong>(Device, CL_DEVICE_LOCAL_MEM_SIZE);
        LocalBytes > Limit)
      return runFailed("the arguments need " + countOf(LocalBytes, "byte") +
                       " of local memory; the device has " +
                       std::to_string(Limit));
    return {};
  }

  MaybeFailure launch() {
    cl_int Code = CL_SUCCESS;
    Queue = clCreateCommandQueue(Context, Device, 0, &Code);
    if (Code != CL_SUCCESS)
      return cannot("create a queue", Code);
    Code = spvl_launch(&Program, Queue, Kernel, Run.Dimensions,
                       Run.Global.data(), Run.Local.data());
    if (Code == CL_INVALID_WORK_GROUP_SIZE || Code == CL_INVALID_WORK_ITEM_SIZE)
      return lastFailure(
          Code, "Its work-groups have at most " +
                    countOf(deviceNumber<size_t>(Device,
                                                 CL_DEVICE_MAX_WORK_GROUP_SIZE),
                            "work-item"));
    if (Code != CL_SUCCESS && Code != SPVL_ITEM_FAILED)
      return lastFailure(
          Code, hasLinker() ? "" : "pocl needs ld on PATH: install binutils.");
    return {};
  }

  Result<Reply> readBuffers() {
    Reply Outcome;
    Outcome.SubGroupSize = subGroupSize();
    if (*Program.message)
      Outcome.Failures = std::string("error: ") + Program.message + "\n";
    for (size_t I = 0; I < Buffers.size(); ++I) {
      Bytes &Data = Outcome.Buffers.emplace_back(
          Buffers[I] ? Run.Arguments[I].Data.size() : 0);
      if (!Buffers[I])
        continue;
      if (cl_int Code =
              clEnqueueReadBuffer(Queue, Buffers[I], CL_TRUE, 0, Data.size(),
                                  Data.data(), 0, nullptr, nullptr))
        return cannot("return arg " + std::to_string(I), Code);
    }
    return Outcome;
  }

private:
  /// The message of launch.h, with the name of the status for its number.
  Failure lastFailure(cl_int Code, const std::string &Detail) const {
    std::string Text = Program.message,
                Number = " (OpenCL status " + std::to_string(Code) + ")";
    if (size_t At = Text.find(Number); At != std::string::npos)
      Text.replace(At, Number.size(), ": " + errorName(Code));
    Text.erase(Text.find_last_not_of(" \n") + 1);
    return runFailed(Text + (Detail.empty() ? "" : "\n") + Detail);
  }

  /// The loader would call through a null pointer for a function of a later
  /// one.
  bool hasVersion(int Major, int Minor) const {
    std::pair<int, int> Own;
    std::sscanf(queryText(clGetDeviceInfo, Device, CL_DEVICE_VERSION).c_str(),
                "OpenCL %d.%d", &Own.first, &Own.second);
    return Own >= std::pair(Major, Minor);
  }

  template <typename Function> Function *extension(const char *Name) const {
    return reinterpret_cast<Function *>(
        clGetExtensionFunctionAddressForPlatform(
            deviceNumber<cl_platform_id>(Device, CL_DEVICE_PLATFORM), Name));
  }

  cl_int addArgument(const Argument &Arg) {
    cl_uint Index = Buffers.size();
    cl_mem &Buffer = Buffers.emplace_back();
    if (Arg.Kind != ArgumentKind::Buffer)
      return clSetKernelArg(Kernel, Index, Arg.Data.size(),
                            Arg.Kind == ArgumentKind::Value ? Arg.Data.data()
                                                            : nullptr);
    cl_int Code = CL_SUCCESS;
    Buffer = clCreateBuffer(Context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                            Arg.Data.size(),
                            const_cast<uint8_t *>(Arg.Data.data()), &Code);
    return Code != CL_SUCCESS
               ? Code
               : clSetKernelArg(Kernel, Index, sizeof(cl_mem), &Buffer);
  }

  cl_device_id Device;
  const Launch &Run;
  cl_context Context = nullptr;
  spvl_program Program = {};
  cl_kernel Kernel = nullptr;
  cl_command_queue Queue = nullptr;
  /// One for each argument, null unless it is a buffer.
  std::vector<cl_mem> Buffers;
};

} // namespace

Result<Reply> runOnDevice(cl_device_id Device, const Bytes &Module,
                          const Launch &Run, const char *BuildOptions) {
  DeviceRun Job(Device, Run);
  if (MaybeFailure Error = Job.build(Module, BuildOptions))
    return *Error;
  if (MaybeFailure Error = Job.setArguments())
    return *Error;
  if (MaybeFailure Error = Job.launch())
    return *Error;
  return Job.readBuffers();
}

Result<Reply> querySubGroupSize(cl_device_id Device, const Bytes &Module,
                                const Launch &Run) {
  DeviceRun Job(Device, Run);
  if (MaybeFailure Error = Job.build(Module))
    return *Error;
  Reply Outcome;
  Outcome.SubGroupSize = Job.subGroupSize();
  if (!Outcome.SubGroupSize)
    return runFailed("the device has no sub-groups");
  return Outcome;
}

} // namespace spirv_run
