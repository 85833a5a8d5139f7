/* The interface through which GPUCompiler.jl calls LLVM's SPIR-V back end, as
 * libspirv.so provides it: the module is legalized, emitted and validated in
 * the caller's process. The names and the layouts are those of the library in
 * SPIRV_LLVM_Backend_jll.
 *
 * Every function may be called from many threads at once; compilations take
 * turns. The environment variable SPIRV_LEGALIZE_OPTIONS gives further options
 * of the tool, such as "--driver=pocl". It is read at each call. */

#ifndef SPIRV_LEGALIZE_LIBSPIRV_H
#define SPIRV_LEGALIZE_LIBSPIRV_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)
/* NOLINTBEGIN(readability-identifier-naming) */

typedef struct {
  /* Chooses between spirv64 and spirv32, whatever the module's triple says. */
  int Is64Bit;
  /* With 0 and 0, the module gets the lowest version in which it is valid. */
  unsigned VersionMajor, VersionMinor;
  /* Null, or a list such as "+SPV_KHR_bfloat16,SPV_INTEL_subgroups". */
  const char *Extensions;
  /* From 0 to 3. It has no effect, because the driver optimizes. */
  int OptLevel;
} SPIRVCompileOptions;

typedef enum {
  SPIRVDSError = 0,
  SPIRVDSWarning = 1,
  SPIRVDSRemark = 2,
  SPIRVDSNote = 3
} SPIRVDiagnosticSeverity;

/* Called on the thread that called SPIRVCompile, while no lock is held. */
typedef void (*SPIRVDiagnosticCallback)(SPIRVDiagnosticSeverity Severity,
                                        const char *Message, void *Context);

typedef struct SPIRVOpaqueMemoryBuffer *SPIRVMemoryBufferRef;

/* Compiles bitcode or text. On success it returns 0 and sets *Module. Otherwise
 * it returns an exit status of the tool, and sets *Message to all the errors.
 * Each diagnostic also goes to Callback, or to standard error if that is null.
 */
int SPIRVCompile(const char *Input, size_t Size,
                 const SPIRVCompileOptions *Options,
                 SPIRVDiagnosticCallback Callback, void *Context,
                 SPIRVMemoryBufferRef *Module, char **Message);

const char *SPIRVGetBufferStart(SPIRVMemoryBufferRef Buffer);
size_t SPIRVGetBufferSize(SPIRVMemoryBufferRef Buffer);
/* Both take null too. */
void SPIRVDisposeMemoryBuffer(SPIRVMemoryBufferRef Buffer);
void SPIRVDisposeMessage(char *Message);

/* The data layout that devices assume. The library owns the text. */
const char *SPIRVGetDataLayout(int Is64Bit);
/* The newest LLVM whose bitcode can be read. Each pointer may be null. */
void SPIRVGetLLVMVersion(unsigned *Major, unsigned *Minor, unsigned *Patch);

/* NOLINTEND(readability-identifier-naming) */
#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
