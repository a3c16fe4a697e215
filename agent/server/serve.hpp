#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "cluster/cluster.hpp"
#include "http/message.hpp"

namespace berth::server {

struct ServeOptions {
  http::Address listen;
  /// Other names and addresses by which the server is reached. Hosts are given the first.
  std::vector<std::string> advertised = {};
  std::optional<std::filesystem::path> data_folder = {};
  std::optional<std::filesystem::path> kubeconfig = {};
  ClusterOptions cluster = {};
};

/// Runs the control plane until SIGINT or SIGTERM. Throws Error if it cannot start.
void serve(Loaded files, const ServeOptions& options);

}  // namespace berth::server
