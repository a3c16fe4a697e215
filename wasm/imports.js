// The functions that bridge.cpp calls in JavaScript, as an Emscripten library.
/* global LibraryManager, mergeInto, Module */

mergeInto(LibraryManager.library, {
  berth_report_progress: function (fraction) {
    if (Module["onProgress"]) Module["onProgress"](fraction);
  },
  berth_out_of_memory: function () {
    throw new RangeError("There is no memory left: WebAssembly can use 4 GiB at most.");
  },
});
