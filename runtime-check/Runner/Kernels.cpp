#include "Runner/Kernels.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <set>

namespace spirv_run {
namespace {

// Numbers from the SPIR-V specification.
constexpr uint32_t Magic = 0x07230203;
constexpr size_t HeaderWords = 5;
enum Opcode : uint32_t {
  OpEntryPoint = 15,
  OpExecutionMode = 16,
  OpTypeBool = 20,
  OpTypeInt = 21,
  OpTypeFloat = 22,
  OpTypeVector = 23,
  OpTypeArray = 28,
  OpTypeStruct = 30,
  OpTypePointer = 32,
  OpConstant = 43,
  OpFunction = 54,
  OpFunctionParameter = 55,
  OpFunctionEnd = 56,
  OpDecorate = 71,
};
enum StorageClass : uint32_t {
  UniformConstant = 0,
  Workgroup = 4,
  CrossWorkgroup = 5,
  Function = 7
};
enum ExecutionMode : uint32_t { LocalSize = 17, SubgroupSize = 35 };
constexpr uint32_t KernelModel = 6;
constexpr uint32_t CPacked = 10;

struct Instruction {
  uint32_t Opcode;
  std::vector<uint32_t> Operands;

  /// The module is not validated, so an operand may be missing.
  uint32_t operator[](size_t I) const {
    return I < Operands.size() ? Operands[I] : 0;
  }

  std::string textFrom(size_t First) const {
    if (First >= Operands.size())
      return "";
    const auto *Text = reinterpret_cast<const char *>(&Operands[First]);
    return {Text, strnlen(Text, (Operands.size() - First) * 4)};
  }
};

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
    case OpEntryPoint:
      if (I[0] == KernelModel)
        Kernels[I[1]].Name = I.textFrom(2);
      break;
    case OpExecutionMode:
      readExecutionMode(I);
      break;
    case OpDecorate:
      if (I[1] == CPacked)
        Packed.insert(I[0]);
      break;
    case OpConstant:
      Constants[I[1]] = I[2];
      break;
    case OpFunction:
      Current = I[1];
      break;
    case OpFunctionParameter:
      if (Kernels.count(Current))
        Kernels[Current].Parameters.push_back(Types[I[0]].AsParameter);
      break;
    case OpFunctionEnd:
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
    if (I[1] == LocalSize && I[2] && I[3] && I[4])
      Kernels[I[0]].RequiredLocal = Extent{I[2], I[3], I[4]};
    if (I[1] == SubgroupSize)
      Kernels[I[0]].RequiredSubGroupSize = I[2];
  }

  std::optional<Type> readType(const Instruction &I) {
    switch (I.Opcode) {
    case OpTypeBool:
      return valueType(1, 1);
    case OpTypeInt:
    case OpTypeFloat:
      return valueType(sizeOfBits(I[1]), std::min<size_t>(sizeOfBits(I[1]), 8));
    case OpTypeVector: {
      size_t Size = Types[I[1]].Size * (I[2] == 3 ? 4 : I[2]);
      return valueType(Size, Size);
    }
    case OpTypeArray:
      return valueType(Types[I[1]].Size * Constants[I[2]],
                       Types[I[1]].Alignment);
    case OpTypeStruct:
      return structType(I);
    case OpTypePointer:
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
    if (Storage == CrossWorkgroup || Storage == UniformConstant)
      return {ArgumentKind::Buffer};
    if (Storage == Workgroup)
      return {ArgumentKind::Local};
    // A kernel's private pointer can only be an argument passed by value.
    if (Storage == Function)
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
  std::vector<uint32_t> Words(Module.size() / 4);
  std::copy_n(Module.begin(), Words.size() * 4,
              reinterpret_cast<uint8_t *>(Words.data()));
  if (Words.empty() || Words[0] != Magic)
    return badInput(Path + " is not a SPIR-V binary; spirv-legalize makes one "
                           "from LLVM IR, and spirv-as from text");
  Failure Damaged = badInput(Path + " is a truncated or damaged SPIR-V module");
  if (Module.size() % 4 || Words.size() < HeaderWords)
    return Damaged;

  SignatureReader Reader;
  for (auto Next = Words.begin() + HeaderWords; Next != Words.end();) {
    long Length = *Next >> 16;
    if (!Length || Length > Words.end() - Next)
      return Damaged;
    Reader.read({*Next & 0xffff, {Next + 1, Next + Length}});
    Next += Length;
  }
  std::vector<Kernel> Kernels;
  for (auto &[Id, Found] : Reader.Kernels) {
    if (!Reader.Finished.count(Id))
      return Damaged;
    Kernels.push_back(std::move(Found));
  }
  return Kernels;
}

} // namespace

Result<Kernel> findKernel(const Bytes &Module, const std::string &Path,
                          const std::string &Name) {
  Result<std::vector<Kernel>> Kernels = readKernels(Module, Path);
  if (!Kernels)
    return Kernels.failure();
  if (Kernels->empty())
    return badInput(Path + " has no OpenCL kernel");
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

} // namespace spirv_run
