// Lays out constants as bytes.

#ifndef SPIRV_LEGALIZE_MEMORY_BYTEWRITER_H
#define SPIRV_LEGALIZE_MEMORY_BYTEWRITER_H

#include "llvm/IR/Constants.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/GlobalVariable.h"
#include <vector>

namespace spirv_legalize {

class ByteWriter {
public:
  using AddressMap = llvm::DenseMap<const llvm::Value *, uint64_t>;

  /// Addresses has the variables whose addresses are known numbers.
  ByteWriter(const llvm::DataLayout &DL, uint64_t Size,
             const AddressMap *Addresses = nullptr)
      : Bytes(Size), DL(DL), Addresses(Addresses) {}

  /// Fails on any other address.
  bool write(llvm::Constant *C, uint64_t FirstBit);
  llvm::Constant *asArray(llvm::IntegerType *Unit, uint64_t First,
                          uint64_t Count) const;
  llvm::ArrayRef<uint8_t> bytes() const { return Bytes; }

private:
  void write(const llvm::APInt &Number, uint64_t FirstBit);
  llvm::Constant *withKnownAddresses(llvm::Constant *C) const;

  std::vector<uint8_t> Bytes;
  const llvm::DataLayout &DL;
  const AddressMap *Addresses;
};

} // namespace spirv_legalize

#endif
