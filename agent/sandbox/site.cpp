#include "sandbox/site.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/lists.hpp"
#include "base/text.hpp"
#include "disk/files.hpp"

namespace berth::sandbox {
namespace {

namespace fs = std::filesystem;

std::string media_type_of(const fs::path& file) {
  static const std::map<std::string, std::string> types{{".css", "text/css; charset=utf-8"},
                                                        {".html", "text/html; charset=utf-8"},
                                                        {".js", "text/javascript; charset=utf-8"},
                                                        {".json", "application/json"},
                                                        {".png", "image/png"},
                                                        {".svg", "image/svg+xml"},
                                                        {".wasm", "application/wasm"},
                                                        {".woff2", "font/woff2"}};
  const auto found = types.find(file.extension());
  return found == types.end() ? "text/plain; charset=utf-8" : found->second;
}

bool is_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

http::Reply file_reply(int status, const fs::path& file) {
  return {status, read_file(file), media_type_of(file), {{"Cache-Control", "no-cache"}}};
}

}  // namespace

fs::path site_folder_with(const std::string& file) {
  const fs::path prefix = fs::read_symlink("/proc/self/exe").parent_path().parent_path();
  const std::array folders{prefix / "share/berth/site", prefix / "site"};
  const auto* found = ranges::find_if(folders, [&](const fs::path& each) { return is_file(each / file); });
  if (found == folders.end()) {
    throw Error(Problem{.cause = fmt::format("the site's {} is in neither {} nor {}", file,
                                             folders[0].string(), folders[1].string()),
                        .mend = "in a checkout, run `make site`"});
  }
  return *found;
}

http::Reply Site::reply(const std::string& path) const {
  if (!contains(split(path, "/"), "..") && !contains(path, '\0')) {
    for (const char* ending : {"", ".html", "/index.html"}) {
      if (const fs::path file = folder_.string() + path + ending; is_file(file)) return file_reply(200, file);
    }
  }
  const fs::path apology = folder_ / "404.html";
  return is_file(apology) ? file_reply(404, apology) : http::Reply{404, "There is no such page.\n"};
}

}  // namespace berth::sandbox
