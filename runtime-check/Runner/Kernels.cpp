#include "Runner/Kernels.h"

#include "Emit/Binary.h"
#include "spirv-legalize/launch.h"
#include "llvm/ADT/StringExtras.h"

#include <algorithm>
#include <map>
#include <memory>
#include <set>

namespace spirv_run {
namespace {

using Instruction = spirv_legalize::SpirvInstruction;

struct Type {
  size_t Size = 0;
  size_t Alignment = 1;
  Parameter AsParameter;
};

Type valueType(size_t Size, size_t Alignment) {
  return {
      Size, std::max<size_t>(Alignment, 1), {ArgumentKind::Value, Size, Size}};
}

class SignatureReader {
public:
  void read(const Instruction &I) {
    switch (I.Opcode) {
    case spv::OpEntryPoint:
      if (I[0] == spv::ExecutionModelKernel)
        Kernels[I[1]].Name = I.textAt(2);
      break;
    case spv::OpExecutionMode:
      readExecutionMode(I);
      break;
    case spv::OpDecorate:
      if (I[1] == spv::DecorationCPacked)
        Packed.insert(I[0]);
      break;
    case spv::OpConstant:
      Constants[I[1]] = I[2];
      break;
    case spv::OpFunction:
      Current = I[1];
      break;
    case spv::OpFunctionParameter:
      if (Kernels.count(Current))
        Kernels[Current].Parameters.push_back(Types[I[0]].AsParameter);
      break;
    case spv::OpFunctionEnd:
      Finished.insert(Current);
      break;
    default:
      if (std::optional<Type> Defined = readType(I))
        Types[I[0]] = *Defined;
    }
  }

  /// By function id.
  std::map<uint32_t, Kernel> Kernels;
  std::set<uint32_t> Finished;

private:
  void readExecutionMode(const Instruction &I) {
    if (!Kernels.count(I[0]))
      return;
    if (I[1] == spv::ExecutionModeLocalSize && I[2] && I[3] && I[4])
      Kernels[I[0]].RequiredLocal = Extent{I[2], I[3], I[4]};
    if (I[1] == spv::ExecutionModeSubgroupSize)
      Kernels[I[0]].RequiredSubGroupSize = I[2];
  }

  std::optional<Type> readType(const Instruction &I) {
    switch (I.Opcode) {
    case spv::OpTypeBool:
      return valueType(1, 1);
    case spv::OpTypeInt:
    case spv::OpTypeFloat:
      return valueType(sizeOfBits(I[1]), std::min<size_t>(sizeOfBits(I[1]), 8));
    case spv::OpTypeVector: {
      size_t Size = Types[I[1]].Size * (I[2] == 3 ? 4 : I[2]);
      return valueType(Size, Size);
    }
    case spv::OpTypeArray:
      return valueType(Types[I[1]].Size * Constants[I[2]],
                       Types[I[1]].Alignment);
    case spv::OpTypeStruct:
      return structType(I);
    case spv::OpTypePointer:
      return Type{8, 8, pointerParameter(I[1], Types[I[2]])};
    default:
      return std::nullopt;
    }
  }

  Type structType(const Instruction &I) {
    size_t Size = 0, Alignment = 1;
    for (size_t Member = 1; Member < I.Operands.size(); ++Member) {
      const Type &Field = Types[I[Member]];
      size_t FieldAlignment = Packed.count(I[0]) ? 1 : Field.Alignment;
      Size = roundUp(Size, FieldAlignment) + Field.Size;
      Alignment = std::max(Alignment, FieldAlignment);
    }
    return valueType(roundUp(Size, Alignment), Alignment);
  }

  static Parameter pointerParameter(uint32_t Storage, const Type &Pointee) {
    if (Storage == spv::StorageClassCrossWorkgroup ||
        Storage == spv::StorageClassUniformConstant)
      return {ArgumentKind::Buffer};
    if (Storage == spv::StorageClassWorkgroup)
      return {ArgumentKind::Local};
    // A kernel's private pointer can only be an argument passed by value.
    if (Storage == spv::StorageClassFunction)
      return {ArgumentKind::Value, Pointee.Size, Pointee.Size};
    return {};
  }

  std::map<uint32_t, Type> Types;
  std::map<uint32_t, uint32_t> Constants;
  std::set<uint32_t> Packed;
  uint32_t Current = 0;
};

Result<std::vector<Kernel>> readKernels(const Bytes &Module,
                                        const std::string &Path) {
  if (!llvm::toStringRef(Module).starts_with("\x03\x02\x23\x07"))
    return badInput(Path + " is not a SPIR-V binary; spirv-legalize makes one "
                           "from LLVM IR, and spirv-as from text");
  Failure Damaged = badInput(Path + " is a truncated or damaged SPIR-V module");
  auto Binary = spirv_legalize::SpirvModule::split(llvm::toStringRef(Module));
  if (!Binary)
    return Damaged;
  SignatureReader Reader;
  for (const Instruction &I : Binary->Instructions)
    Reader.read(I);
  std::unique_ptr<char, decltype(&std::free)> Description(
      spvl_describe_(Module.data(), Module.size()), std::free);
  std::vector<Kernel> Kernels;
  for (auto &[Id, Found] : Reader.Kernels) {
    if (!Reader.Finished.count(Id) || !Description)
      return Damaged;
    if (!Found.Parameters.empty() &&
        spvl_takes_state_(Description.get(), Found.Name.c_str())) {
      Found.Parameters.pop_back();
      size_t Size = 0;
      std::unique_ptr<uint8_t, decltype(&std::free)> State(
          spvl_first_state_(Description.get(), &Size), std::free);
      if (State)
        Found.State.assign(State.get(), State.get() + Size);
    }
    Kernels.push_back(std::move(Found));
  }
  return Kernels;
}

} // namespace

Result<Kernel> findKernel(const Bytes &Module, const std::string &Path,
                          const std::string &Name, size_t Arguments) {
  Result<std::vector<Kernel>> Kernels = readKernels(Module, Path);
  if (!Kernels)
    return Kernels.failure();
  if (Kernels->empty())
    return badInput(Path + " has no OpenCL kernel");
  auto Fits = [&](const Kernel &Candidate) {
    return Candidate.Parameters.size() == Arguments;
  };
  if (Name.empty() && Arguments && llvm::count_if(*Kernels, Fits) == 1)
    return *llvm::find_if(*Kernels, Fits);
  std::string Names;
  for (const Kernel &Candidate : *Kernels) {
    if (Name.empty() ? Kernels->size() == 1 : Candidate.Name == Name)
      return Candidate;
    Names += (Names.empty() ? "" : ", ") + Candidate.Name;
  }
  if (Name.empty())
    return badUsage(Path +
                    " has several kernels; pick one with --kernel: " + Names);
  return badUsage(Path + " has no kernel '" + Name + "'; it has: " + Names);
}

bool hasAtomics(const Bytes &Module) {
  auto Binary = spirv_legalize::SpirvModule::split(llvm::toStringRef(Module));
  // An imported function may have them.
  return Binary && llvm::any_of(Binary->Instructions, [](const Instruction &I) {
           return I.isAtomic() ||
                  (I.isImport() && I.textAt(2).contains_insensitive("atom"));
         });
}

unsigned addressBitsOf(const Bytes &Module) {
  if (auto Binary =
          spirv_legalize::SpirvModule::split(llvm::toStringRef(Module)))
    for (const Instruction &I : Binary->Instructions)
      if (I.Opcode == spv::OpMemoryModel &&
          I[0] == spv::AddressingModelPhysical32)
        return 32;
  return 64;
}

} // namespace spirv_run
