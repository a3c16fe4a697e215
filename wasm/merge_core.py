#!/usr/bin/env python3
"""Makes one bitcode file of the core and its libraries, and simplifies it: merge_core.py OPTION OUTPUT LIBRARY...

The linker's own optimiser starts by inlining. Before that, many of a template's instances are still the same function,
and can be merged, and small structures can be passed as their fields. OPTION is for LLVM's optimiser.
"""
import re
import subprocess
import sys

# What web/core.ts calls. Nothing else is used from outside.
ENTRY_POINTS = "berth_call,berth_reply_size"
PASSES = [
    "internalize,globaldce,forceattrs,function(sroa,simplifycfg),globalopt",
    "cgscc(function-attrs,argpromotion,function(sroa,early-cse,simplifycfg)),deadargelim,mergefunc",
    # Inlining shows more of both.
    "cgscc(inline,function-attrs,argpromotion,function(sroa,early-cse,instcombine,simplifycfg))",
    "globaldce,deadargelim,mergefunc",
]

# LLVM takes each of these for no larger than a call to it. In WebAssembly it is larger, and has hundreds of callers.
# In a mangled name, C1 and C2 are constructors, RK is `const&` and O is `&&`.
NEVER_INLINED = {
    "string(string&&)": r"_ZNSt3__212basic_stringI.*EC[12]EOS\w?_",
    "vector(vector&&)": r"_ZNSt3__26vectorI.*EC[12]EOS\w{0,2}_",
    "shared_ptr(const shared_ptr&)": r"_ZNSt3__210shared_ptrI.*EC[12]ERKS\w{0,2}_",
    "Value(const Value&)": r"_ZN5berth5ValueC[12]ERKS0_",
    "fmt::format": r"_ZN3fmt\dv\d+6formatI.*",
}


def main(option: str, output: str, *libraries: str) -> None:
    names = subprocess.check_output(["llvm-nm-14", "--defined-only", "--just-symbol-name", *libraries], text=True).split()
    never_inlined = re.compile("|".join(NEVER_INLINED.values()))
    attributes = [f"-force-attribute={name}:noinline" for name in sorted(set(names)) if never_inlined.fullmatch(name)]
    merged = subprocess.check_output(["llvm-link-14", "-disable-verify", *libraries])
    subprocess.run(["opt-14", "-disable-verify", option, "-passes=" + ",".join(PASSES),
                    f"-internalize-public-api-list={ENTRY_POINTS}", *attributes, "-o", output], input=merged, check=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
