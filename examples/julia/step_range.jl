# Takes Julia's own IR of a step range's bounds check to a result on the device.
#
#   julia step_range.jl PREFIX     where PREFIX has bin/ and lib/

using InteractiveUtils: code_llvm

const PREFIX = abspath(only(ARGS))
const LIBRARY = joinpath(PREFIX, "lib", "libspirv-legalize.so")

struct Diagnostic
    severity::Cint
    line::Cuint
    column::Cuint
    file::Cstring
    func::Cstring
    message::Cstring
    instruction::Cstring
    hint::Cstring
    text::Cstring
end

"LLVM IR, as text or bitcode, to SPIR-V."
function legalize(ir::Vector{UInt8}, options::Vector{String} = String[])
    result = @ccall LIBRARY.spvl_compile(ir::Ptr{UInt8}, length(ir)::Csize_t, "julia"::Cstring,
                                         options::Ptr{Cstring}, length(options)::Csize_t)::Ptr{Cvoid}
    try
        for index in 1:@ccall LIBRARY.spvl_result_diagnostic_count(result::Ptr{Cvoid})::Csize_t
            entry = @ccall LIBRARY.spvl_result_diagnostic(result::Ptr{Cvoid}, (index - 1)::Csize_t)::Ptr{Diagnostic}
            print(stderr, unsafe_string(unsafe_load(entry).text))
        end
        status = @ccall LIBRARY.spvl_result_status(result::Ptr{Cvoid})::Cint
        status == 0 || error("spirv-legalize ended with status $status")
        data = @ccall LIBRARY.spvl_result_data(result::Ptr{Cvoid})::Ptr{UInt8}
        size = @ccall LIBRARY.spvl_result_size(result::Ptr{Cvoid})::Csize_t
        return copy(unsafe_wrap(Array, data, size))
    finally
        @ccall LIBRARY.spvl_result_free(result::Ptr{Cvoid})::Cvoid
    end
end

element(range::StepRange{Int64,Int64}, i::Int32) = checkbounds(Bool, range, i) ? (@inbounds range[i]) : -1

body = sprint(io -> code_llvm(io, element, (StepRange{Int64,Int64}, Int32); debuginfo = :none))
occursin("i128", body) || error("this Julia checks the bounds without i128")
name = match(r"define i64 (@\w+)", body)[1]

# What GPUCompiler would add. The layout says that Julia aligns Int128 to 16 bytes.
ir = """
target datalayout = "e-i64:64-i128:128"
target triple = "spirv64-unknown-unknown"
$body
declare spir_func i64 @_Z13get_global_idj(i32)

define spir_kernel void @index(ptr addrspace(1) %out, ptr byval({i64, i64, i64}) %range) {
  %id = call spir_func i64 @_Z13get_global_idj(i32 0)
  %from.zero = trunc i64 %id to i32
  %i = add i32 %from.zero, 1
  %element = call i64 $name(ptr %range, i32 signext %i)
  %slot = getelementptr i64, ptr addrspace(1) %out, i64 %id
  store i64 %element, ptr addrspace(1) %slot
  ret void
}
"""

range = 1:2:8
mktemp() do path, io
    write(io, legalize(Vector{UInt8}(ir)))
    close(io)
    fields = "{i64=$(first(range)),i64=$(step(range)),i64=$(last(range))}"
    run(`$(joinpath(PREFIX, "bin", "spirv-run")) $path --global 5 --arg "i64[5]" --arg $fields`)
end
