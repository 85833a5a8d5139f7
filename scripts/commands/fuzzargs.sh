# shellcheck shell=bash disable=SC2154
# fuzz the --arg parser with libFuzzer for SECONDS (default 60)
seconds=${1:-60}
if (($# > 1)) || [[ ! $seconds =~ ^[1-9][0-9]*$ ]]; then
  echo "usage: ./dev fuzzargs [SECONDS]" >&2
  exit 2
fi
need_debian libclang-rt-22-dev
build_project argument-fuzzer

corpus=$build/fuzzargs/corpus
mkdir -p "$corpus"
seeds=('i32=7' 'i128=-0x1f' 'f32=1.5' 'u4096=random' '{i64=1,{i8=2,f16=inf}}' 'local[512]' 'i64[4]'
  'i65[3]=1,-2,8' 'f64[9]=random' 'u8[]=@file' '{i3,{f32,u24}}[]={1,{nan,5}},{2,{1e-40,0}}')
for index in "${!seeds[@]}"; do
  printf %s "${seeds[index]}" >"$corpus/seed-$index"
done
"$build/test/bin/argument-fuzzer" "-max_total_time=$seconds" -timeout=10 -verbosity=0 -print_final_stats=1 \
  "-artifact_prefix=$build/fuzzargs/" "$corpus"
