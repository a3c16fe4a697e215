#pragma once

#include <string>
#include <vector>

#include "shell/call.hpp"

namespace berth::shell {

/// One object from `-f`.
struct Manifest {
  const std::string& ns() const { return json["metadata"]["namespace"].text(); }
  const std::string& name() const { return json["metadata"]["name"].text(); }

  Kind kind;
  /// As written, but with its namespace, and in today's version.
  Value json;
  /// As kubectl's errors name it: standard input is "STDIN".
  std::string file;
};

/// The text of every `-f`.
std::vector<TextFile> given_files(const Call& call);

/// The objects in them that `-l` selects. Kinds that Berth does not model are skipped, with a message.
/// A mistake in any of the files throws, so that none of them is used.
std::vector<Manifest> read_manifests(Call& call);

}  // namespace berth::shell
