#!/usr/bin/env bash
# Builds CSharpTruth.cs with the SDK's own compiler, so that it needs no NuGet package, and runs it.
#
#     DOTNET_ROOT=... csharp_truth.sh CORPUS_DIR OUT.jsonl.gz
set -euo pipefail
export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
roslyn=$(echo "$DOTNET_ROOT"/sdk/*/Roslyn/bincore)
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

cp "$roslyn"/Microsoft.CodeAnalysis{,.CSharp}.dll "$work"
cp "$roslyn/csc.runtimeconfig.json" "$work/truth.runtimeconfig.json"
references=("$work"/*.dll "$DOTNET_ROOT"/packs/Microsoft.NETCore.App.Ref/*/ref/*/*.dll)
"$DOTNET_ROOT/dotnet" "$roslyn/csc.dll" -nologo -nowarn:1701 -out:"$work/truth.dll" "${references[@]/#/-r:}" \
    "$(dirname "$0")/CSharpTruth.cs"
"$DOTNET_ROOT/dotnet" "$work/truth.dll" "$DOTNET_ROOT" "$@"
