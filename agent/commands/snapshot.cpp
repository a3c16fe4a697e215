#include <fmt/core.h>

#include <cstring>

#include "api/intake/decode.hpp"
#include "api/json.hpp"
#include "api/manifest/reader.hpp"
#include "api/text.hpp"
#include "cluster/trim.hpp"
#include "commands/inputs.hpp"

namespace berth::cli {
namespace {

int write_snapshot(const Inputs& inputs) {
  Trimmer trimmer;
  // One object to a line, and nothing is printed unless all of it can be.
  std::string items;
  const auto notes = inputs.read([&](const std::string& name, const InputText& input) {
    std::string subject;
    try {
      read_documents(input.text(), [&](Value document) {
        input.note_progress();
        subject = subject_of(document);
        if (const Value trimmed = trimmer.trim(std::move(document)); !trimmed.is_null())
          items += (items.empty() ? "\n" : ",\n") + to_json(trimmed);
        subject.clear();
      });
    } catch (Error& problem) {
      problem.file = name;
      problem.subject = subject;
      throw;
    }
  });
  for (const std::string& note : notes) fmt::print(stderr, "berth: {}\n", printable(note));
  for (const std::string_view part : {std::string_view(R"({"apiVersion":"v1","kind":"List","items":[)"),
                                      std::string_view(items), std::string_view("\n]}\n")})
    std::fwrite(part.data(), 1, part.size(), stdout);
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
    throw Error(fmt::format("cannot write the snapshot: {}", std::strerror(errno)));
  return yes;
}

}  // namespace

Action snapshot_command(Flags& flags) {
  const auto inputs = std::make_shared<Inputs>();
  inputs->declare_sources(flags, Flags::Need::Required);
  flags.footer("It writes a JSON List to standard output, with no environment, command, argument or secret.");
  return [inputs] { return write_snapshot(*inputs); };
}

}  // namespace berth::cli
