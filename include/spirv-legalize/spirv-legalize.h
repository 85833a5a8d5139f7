/* The C API: LLVM IR in, SPIR-V or legal IR out.
 *
 * Every function may be called from many threads at once. The work is done in
 * a child process, so that no fault of LLVM reaches the caller, and the library
 * can be loaded beside any other LLVM. */

#ifndef SPIRV_LEGALIZE_SPIRV_LEGALIZE_H
#define SPIRV_LEGALIZE_SPIRV_LEGALIZE_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)
/* NOLINTBEGIN(readability-identifier-naming) */

/* The exit statuses of the tool. */
typedef enum {
  SPVL_DONE = 0,
  SPVL_REFUSED = 1, /* The input is unreadable, or cannot be expressed. */
  SPVL_USAGE = 2,   /* An option or an argument is wrong. */
  SPVL_FAILED = 3   /* An emitter or the validator failed. */
} spvl_status;

typedef enum {
  SPVL_ERROR = 0,
  SPVL_WARNING = 1,
  SPVL_REMARK = 2
} spvl_severity;

/* No string is null; what is not known is empty or zero. Later versions may add
 * members at the end. */
typedef struct {
  spvl_severity severity;
  unsigned line;
  unsigned column;
  const char *file;
  const char *function;
  const char *message;
  const char *instruction;
  const char *hint;
  /* All of it, and the inlining chain, as the tool prints it. */
  const char *text;
} spvl_diagnostic;

typedef struct spvl_result spvl_result;

/* Compiles text or bitcode. `name`, which may be null, stands for the input in
 * diagnostics. The options are those of the tool, such as "--emit=bitcode".
 * The result is never null, and owns all that the functions below return. */
spvl_result *spvl_compile(const void *input, size_t size, const char *name,
                          const char *const *options, size_t option_count);

spvl_status spvl_result_status(const spvl_result *result);
/* The output, which is empty unless the status is SPVL_DONE. */
const void *spvl_result_data(const spvl_result *result);
size_t spvl_result_size(const spvl_result *result);
/* The table that "--stats" asks for. */
const char *spvl_result_stats(const spvl_result *result);

/* The text of --requirements, or an empty string. */
const char *spvl_result_requirements(const spvl_result *result);
size_t spvl_result_diagnostic_count(const spvl_result *result);
/* Null for an index out of range. */
const spvl_diagnostic *spvl_result_diagnostic(const spvl_result *result,
                                              size_t index);
/* Takes null too. */
void spvl_result_free(spvl_result *result);

/* The project's version, such as "0.1.0". */
const char *spvl_version(void);

/* NOLINTEND(readability-identifier-naming) */
#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
