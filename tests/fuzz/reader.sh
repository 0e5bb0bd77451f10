#!/bin/bash
# Usage: tests/fuzz/reader.sh [SECONDS]
# Fuzzes the reader under ASan and UBSan, starting from the files in tests/table/cases.c.
# Needs clang, and a configured tree in $BUILD (build), where the corpus and any finding are kept.
set -euo pipefail
cd "$(dirname "$0")/../.."
build=${BUILD:-build}
corpus=$build/fuzz-reader-corpus

read -ra flags <<<"$(pkg-config --cflags --libs gio-2.0 uchardet)"
clang -g -O1 -fsanitize=fuzzer,address,undefined,float-cast-overflow -fno-sanitize-recover=all \
  -D_GNU_SOURCE -Isrc -I"$build" -o "$build/fuzz-reader" \
  tests/fuzz/reader.c src/table/*.c src/table/read/*.c \
  src/base/{error,job,parallel,param,record,settings,source,text}.c "${flags[@]}" -lcsv -lm

mkdir -p "$corpus"
sed -n 's/^ *CASE("[^"]*", "\(\([^"\\]\|\\.\)*\)".*/\1/p' tests/table/cases.c | cat -n |
  while read -r number text; do printf '%b?' "${text//\\\"/\"}" >"$corpus/case-$number"; done

G_SLICE=always-malloc G_DEBUG=fatal-warnings "$build/fuzz-reader" -max_total_time="${1:-600}" \
  -max_len=2048 -timeout=5 -artifact_prefix="$build/" "$corpus"
