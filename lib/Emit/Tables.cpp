// The back end translates each initializer again for every function. So it sees
// a large table as zeros, and the contents are written into its output here.

#include "Emit/Binary.h"
#include "Emit/Emit.h"
#include "Kernel/Constants.h"
#include "llvm/IR/Constants.h"

using namespace llvm;

namespace spirv_legalize {

constexpr uint64_t LargeTableBytes = 2048;

namespace {

class ConstantWriter {
public:
  explicit ConstantWriter(SpirvModule &Output) : Output(Output) {}

  void noteType(const SpirvInstruction &I) { Types[I.Operands[0]] = &I; }
  uint32_t pointeeOf(uint32_t Pointer) { return Types[Pointer]->Operands[2]; }
  /// Appends the instructions for C, and returns its id.
  uint32_t write(Constant *C, uint32_t Type);

private:
  SpirvModule &Output;
  DenseMap<uint32_t, const SpirvInstruction *> Types;
  DenseMap<std::pair<Constant *, uint32_t>, uint32_t> Ids;
};

} // namespace

uint32_t ConstantWriter::write(Constant *C, uint32_t Type) {
  if (uint32_t Known = Ids.lookup({C, Type}))
    return Known;
  SpirvInstruction Next{spv::OpConstant, {Type, 0}};
  const SpirvInstruction &Shape = *Types[Type];
  if (C->isNullValue() || isa<UndefValue>(C)) {
    Next.Opcode = spv::OpConstantNull;
  } else if (C->getType()->isAggregateType() || C->getType()->isVectorTy()) {
    Next.Opcode = spv::OpConstantComposite;
    for (unsigned At = 0; Constant *Member = C->getAggregateElement(At); ++At)
      Next.Operands.push_back(write(
          Member,
          Shape.Operands[1 + (Shape.Opcode == spv::OpTypeStruct ? At : 0)]));
  } else {
    APInt Bits = isa<ConstantFP>(C)
                     ? cast<ConstantFP>(C)->getValueAPF().bitcastToAPInt()
                     : C->getUniqueInteger();
    for (unsigned At = 0; At < Bits.getBitWidth(); At += 32)
      Next.Operands.push_back(Bits.getZExtValue() >> At);
  }
  uint32_t Id = Next.Operands[1] = Output.Bound++;
  Output.Instructions.push_back(std::move(Next));
  return Ids[{C, Type}] = Id;
}

static bool isLargeTable(const GlobalVariable &Variable) {
  return Variable.hasName() && Variable.hasInitializer() &&
         any_of(Variable.users(),
                [](const User *By) {
                  return !isa<Constant>(By) ||
                         cast<Constant>(By)->isConstantUsed();
                }) &&
         isa<ConstantAggregate, ConstantDataArray>(Variable.getInitializer()) &&
         Variable.getParent()->getDataLayout().getTypeAllocSize(
             Variable.getValueType()) >= LargeTableBytes &&
         !containsConstant(Variable.getInitializer(), [](const Constant *C) {
           return isa<ConstantExpr>(C) || C->getType()->isPointerTy();
         });
}

Tables withholdTables(Module &M) {
  Tables Withheld;
  for (GlobalVariable &Variable : M.globals())
    if (isLargeTable(Variable)) {
      Withheld[Variable.getName()] = Variable.getInitializer();
      Variable.setInitializer(Constant::getNullValue(Variable.getValueType()));
      // So that nothing folds a load to zero.
      Variable.setExternallyInitialized(true);
    }
  return Withheld;
}

Expected<std::string> restoreTables(std::string Spirv, Tables Withheld) {
  if (Withheld.empty())
    return Spirv;
  Expected<SpirvModule> Input = parseModule(Spirv);
  if (!Input)
    return Input.takeError();
  SpirvModule Output{Input->MinorVersion, Input->Generator, Input->Bound, {}};
  ConstantWriter Writer(Output);
  DenseMap<uint32_t, StringRef> Names;
  for (SpirvInstruction &I : Input->Instructions) {
    if (I.Opcode == spv::OpName) {
      Names[I.Operands[0]] = I.textAt(1);
    } else if (I.Opcode >= spv::OpTypeInt && I.Opcode <= spv::OpTypePointer) {
      Writer.noteType(I);
    } else if (I.Opcode == spv::OpVariable && I.Operands.size() == 4) {
      auto Table = Withheld.find(Names.lookup(I.Operands[1]));
      if (Table != Withheld.end()) {
        I.Operands[3] =
            Writer.write(Table->second, Writer.pointeeOf(I.Operands[0]));
        Withheld.erase(Table);
      }
    }
    Output.Instructions.push_back(I);
  }
  if (!Withheld.empty())
    return fail(Status::Failed,
                "the back end lost the table '" + Withheld.begin()->first() +
                    "'",
                ReproducerHint);
  return Output.bytes();
}

} // namespace spirv_legalize
