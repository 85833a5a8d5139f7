// The state argument is a buffer that some kernels take last. It holds the
// record of a failure, large heaps, and the writable variables on a driver that
// has none. docs/abi.md has its format.

#ifndef SPIRV_LEGALIZE_KERNEL_STATE_H
#define SPIRV_LEGALIZE_KERNEL_STATE_H

#include "Kernel/Job.h"

namespace spirv_legalize {

/// The offsets of a failure's record, with which the buffer starts.
enum : unsigned { CountAt = 0, SiteAt = 4, ItemAt = 8, RecordBytes = 32 };

/// If the buffer has heaps, the offset of the first and their number follow.
enum : unsigned { HeapsAt = 32, HeapCountAt = 40, HeapsRecordEnd = 48 };

/// Describes a heap for each work-item, which the host adds to the buffer.
void addStateHeaps(llvm::Module &M, uint64_t Bytes, bool AreKept);

/// The bytes at the start of the buffer that hold no variable.
uint64_t reservedStateBytes(const llvm::Module &M);

/// Returns the kernel that takes the place of the given one. Its last parameter
/// is the state. Nothing may call the kernel.
llvm::Function &withStateArgument(Job &J, llvm::Function &Kernel);

/// Keeps a record for the description of the state.
void addStateRecord(llvm::Module &M, const llvm::Twine &Record);

/// Without this call, the buffer holds only the record of a failure.
void setStateSize(llvm::Module &M, uint64_t Bytes);

/// A step. It adds the constant from which a host learns about the argument, if
/// a kernel has got one.
void describeState(Job &J);

} // namespace spirv_legalize

#endif
